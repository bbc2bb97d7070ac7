import { render } from "preact";
import "./theme.css";
import { App } from "./App";
import { Playground } from "./playground";
import { example } from "./workspace";

render(<App playground={new Playground(example)} />, document.getElementById("app") as HTMLElement);
