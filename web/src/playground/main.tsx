import { render } from "preact";
import "./theme.css";
import { App } from "./App";
import { Playground } from "./playground";
import { readBookmark, Saving } from "./saving";
import { blank, examples } from "./starts";
import { newWorkspace } from "./workspace";

const firstVisit = newWorkspace(examples[0] ?? blank);
const bookmark = readBookmark();
const playground = new Playground(bookmark ? newWorkspace(blank) : firstVisit);
const saving = new Saving(playground);
if (bookmark) saving.resume(bookmark, firstVisit);

render(<App playground={playground} saving={saving} />, document.getElementById("app") as HTMLElement);
