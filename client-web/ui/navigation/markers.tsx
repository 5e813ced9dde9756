// The markers over the terrain, and the panel that lists them.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { fitName, NAME_BYTES } from "../../base/words.ts";
import type { Marker } from "../../net/markers.ts";
import type { MarkerTool } from "../../tools/markers.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { blurIfPointed } from "../buttons.tsx";
import { Panel } from "../editor/panel.tsx";

/** A screen reader has the panel's list in place of these. */
export function MarkerTags({ toolbox }: { toolbox: Toolbox }): JSX.Element | null {
  const { view, markers: tool } = toolbox;
  if (tool.markers.value.length === 0) return null;
  // Reading the count has this follow every frame.
  view.frames.value;
  return (
    <div class="layer marker-tags" aria-hidden="true">
      {tool.tags().map(({ marker, x, y, width, isShown, isBehindHill }) => (
        <i
          key={marker.id}
          data-chosen={marker.id === tool.chosenId.value}
          data-behind={isBehindHill}
          style={{ left: Math.round(x), top: Math.round(y) }}
        >
          {isShown && <span style={{ width }}>{marker.name}</span>}
        </i>
      ))}
    </div>
  );
}

function Chosen({ tool, marker }: { tool: MarkerTool; marker: Marker }): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  // Not a controlled value, which other people's changes would reset in the middle of typing.
  useLayoutEffect(() => {
    if (!box.current || box.current === document.activeElement) return;
    box.current.value = marker.name;
    if (tool.newId.peek() !== marker.id) return;
    tool.newId.value = null;
    box.current.focus();
    box.current.select();
  }, [marker.name]);
  const rename = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>) => {
    currentTarget.value = fitName(currentTarget.value) || marker.name;
    void tool.change(marker, { name: currentTarget.value });
  };
  return (
    <>
      <input
        ref={box}
        type="text"
        aria-label="Marker's name"
        maxLength={NAME_BYTES}
        onChange={rename}
      />
      <button
        type="button"
        title="Moves it to the middle of the screen"
        onClick={() => tool.moveToMiddle(marker)}
      >
        Bring here
      </button>
      <button type="button" onClick={() => tool.remove(marker)}>
        Remove
      </button>
    </>
  );
}

export function MarkerPanel({ tool }: { tool: MarkerTool }): JSX.Element {
  const chosen = tool.chosen.value;
  const byName = (a: Marker, b: Marker) => a.name.localeCompare(b.name, "en", { numeric: true });
  const markers = [...tool.markers.value].sort(byName);
  const actions = tool.canEdit && chosen && <Chosen key={chosen.id} tool={tool} marker={chosen} />;
  const howToAdd = "Click the ground to add one, or press Enter for the middle of the screen.";
  return (
    <Panel tool={tool} actions={actions}>
      {markers.length === 0 && <p class="aside">No markers yet. {tool.canEdit && howToAdd}</p>}
      <ul class="marker-list">
        {markers.map((marker) => (
          <li key={marker.id}>
            <button
              type="button"
              class="quiet"
              title={`Go to it. Added by ${marker.author}`}
              aria-current={marker === chosen}
              onClick={(event) => {
                blurIfPointed(event);
                tool.goTo(marker);
              }}
            >
              {marker.name}
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
