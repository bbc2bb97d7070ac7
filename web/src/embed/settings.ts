// The element's attributes, which a frame gets as its query.

const paneNames = ["input", "output", "problems", "limits"] as const;
type Pane = (typeof paneNames)[number];

const query = new URLSearchParams(location.search);
const named = paneNames.filter((pane) =>
  query
    .get("panes")
    ?.split(/[\s,]+/)
    .includes(pane),
);
const height = Number.parseFloat(query.get("height") ?? "");

export const settings = {
  /** The origin of the page with the element. A plain iframe has none. */
  host: query.get("host"),
  pack: query.get("pack") ?? undefined,
  chart: query.get("chart"),
  theme: query.get("theme"),
  namesPanes: named.length > 0,
  panes: new Set<Pane>(named.length > 0 ? named : ["input", "output", "problems"]),
  readOnly: query.has("read-only") && query.get("read-only") !== "false",
  height: height > 0 ? height : undefined,
};
