import { render } from "preact";
import { takeTokenFromAddress } from "./ui/access.ts";
import { App } from "./ui/app.tsx";
import "./app.css";

takeTokenFromAddress();
// Pasting a link to the page that is already open changes only the part after "#".
window.addEventListener("hashchange", () => takeTokenFromAddress() && location.reload());
render(<App />, document.body);
