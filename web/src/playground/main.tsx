import { render } from "preact";
import "../ui/theme.css";
import { isLink } from "../engine/links";
import { keepOffline } from "../offline/register";
import { readBookmark } from "../state/bookmark";
import { Linking } from "../state/linking";
import { Playground } from "../state/playground";
import { Saving } from "../state/saving";
import { until } from "../state/waiting";
import { blank, examples } from "../workspace/starts";
import { newWorkspace } from "../workspace/workspace";
import { App } from "./App";

const firstVisit = newWorkspace(examples[0] ?? blank);
const bookmark = readBookmark();
const playground = new Playground(bookmark || isLink(location.hash) ? newWorkspace(blank) : firstVisit);
if (playground.workspace.value === firstVisit) {
  playground.foresee(JSON.parse(document.getElementById("first-report")?.textContent as string));
}
const saving = new Saving(playground);
const linking = new Linking(playground, saving);
if (bookmark) void saving.resume(bookmark, firstVisit);

keepOffline("./", {
  after: until(() => playground.started.value),
  onUpdate() {
    playground.notice.value = { text: "A newer Throughline is ready. It starts when you reload its only open tab." };
  },
});

render(
  <App playground={playground} saving={saving} linking={linking} />,
  document.getElementById("app") as HTMLElement,
);
