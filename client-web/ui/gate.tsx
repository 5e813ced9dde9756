// The pages shown in place of a world or the list: why it cannot be opened, and what to do.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { parseLink } from "../net/keyring.ts";
import { adoptToken } from "./access.ts";
import { Brand } from "./brand.tsx";

interface Props {
  title: string;
  children: ComponentChildren;
}

export function Message({ title, children }: Props): JSX.Element {
  return (
    <main class="message">
      <Brand />
      <h1>{title}</h1>
      {children}
    </main>
  );
}

/** `onToken` is called once a token has been taken, and the address is that of its link. */
export function Gate({ title, children, onToken }: Props & { onToken: () => void }): JSX.Element {
  const [problem, setProblem] = useState("");
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const link = parseLink(String(new FormData(event.currentTarget).get("link")));
    setProblem(link ? "" : "There is no token in that. A link has one after “#token=”.");
    if (!link) return;
    adoptToken(link.token);
    if (link.world) history.replaceState(null, "", `/w/${link.world}`);
    onToken();
  };
  return (
    <Message title={title}>
      {children}
      <form onSubmit={submit}>
        <label>
          Link or token
          <input type="text" name="link" required autocomplete="off" spellcheck={false} />
        </label>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" class="primary">
          Open
        </button>
      </form>
    </Message>
  );
}
