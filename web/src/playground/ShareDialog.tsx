import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../engine/client";
import { type Made, makeLink, type Secret } from "../engine/links";
import { download } from "../state/exporting";
import type { Playground } from "../state/playground";
import { Dialog } from "../ui/Dialog";
import { counted, figure } from "../ui/words";
import { addressOfChart, type Workspace } from "../workspace/workspace";
import { beyondElement, bugReport, embedSnippet, frameSnippet } from "./snippets";

const discordLimit = 2000;
const slackLimit = 4000;

interface Wishes {
  chart: "whole" | "url" | "none";
  keep: string[];
}

export function ShareDialog({ playground, onClose }: { playground: Playground; onClose(): void }) {
  const [workspace] = useState(() => playground.workspace.peek());
  const address = addressOfChart(workspace);
  const [wishes, setWishes] = useState<Wishes>({ chart: address ? "url" : "whole", keep: [] });
  const [answer, setAnswer] = useState<{ to: Wishes; made?: Made; fault?: string }>();
  useEffect(() => {
    const cursor = playground.following.cursor.peek();
    const chart = { whole: undefined, url: address, none: {} }[wishes.chart];
    const selected = cursor?.inOutput ? undefined : cursor?.at;
    makeLink(playground.engine, workspace, { chart, keep: wishes.keep, selected }).then(
      (made) => setAnswer({ to: wishes, made }),
      (error) => setAnswer({ to: wishes, fault: messageOf(error) }),
    );
  }, [wishes]);
  const made = answer?.made;
  return (
    <Dialog title="Share" note="The link itself holds your files. Nothing is uploaded." onClose={onClose}>
      {!answer && <progress aria-label="Making the link" />}
      {answer?.fault && (
        <p class="fault" role="alert">
          No link can be made: {answer.fault}
        </p>
      )}
      {made && (
        <div class="share">
          {/* What is on show may hold a secret that the user has just taken out again. */}
          <Ways playground={playground} made={made} stale={answer.to !== wishes} />
          {made.hasChart && !workspace.absent && (
            <ChartChoice
              workspace={workspace}
              chosen={wishes.chart}
              choose={(chart) => setWishes({ chart, keep: [] })}
            />
          )}
          <Secrets
            secrets={made.secrets}
            keep={wishes.keep}
            // An id holds only among the same files.
            disabled={answer.to.chart !== wishes.chart}
            setKeep={(keep) => setWishes({ ...wishes, keep })}
          />
        </div>
      )}
    </Dialog>
  );
}

function Ways({ playground, made, stale }: { playground: Playground; made: Made; stale: boolean }) {
  const [said, setSaid] = useState("");
  useEffect(() => setSaid(""), [made]);
  const base = new URL(".", location.href).href;
  const link = made.fragment && base + made.fragment;
  const unfit = beyondElement(made);
  const way = (label: string, done: string, act: () => Promise<void>, style = "") => (
    <button
      type="button"
      class={`button ${style}`}
      onClick={() =>
        act().then(
          () => setSaid(done),
          (error) => setSaid(messageOf(error)),
        )
      }
    >
      {label}
    </button>
  );
  const copy = (what: string, text: () => string, style?: string) =>
    way(`Copy ${what}`, `Copied the ${what}.`, async () => navigator.clipboard.writeText(text()), style);
  const saveFile = async () => download(`${made.name}.zip`, await playground.engine.export(made));
  return (
    <fieldset disabled={stale} aria-label="Ways to share">
      {link && (
        <div class="share-link">
          <input readOnly aria-label="Link" value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
          {copy("link", () => link, "primary")}
        </div>
      )}
      <p class="muted">{link ? aboutLength(link.length) : `Send a file instead: ${made.fault}.`}</p>
      <div class="share-ways">
        {way("Download a file", "The reader drops this file on the playground.", saveFile)}
        {copy("Markdown", () => bugReport(made, link, playground.result.peek()?.report.diagnostics ?? []))}
        {link && !unfit && copy("embed snippet", () => embedSnippet(made, base))}
        {link && copy("iframe", () => frameSnippet(made, base))}
      </div>
      {link && unfit && <p class="muted">To embed this, use the iframe: a snippet cannot hold {unfit}.</p>}
      <p role="status">{said}</p>
    </fieldset>
  );
}

function aboutLength(length: number): string {
  const size = `${counted(length, "character")}.`;
  if (length <= discordLimit) return size;
  const slack = length > slackLimit ? `, and Slack at ${figure(slackLimit)}` : "";
  return `${size} Discord cuts a message at ${figure(discordLimit)}${slack}: send a file there instead.`;
}

interface ChartChoiceProps {
  workspace: Workspace;
  chosen: Wishes["chart"];
  choose(chart: Wishes["chart"]): void;
}

function ChartChoice({ workspace, chosen, choose }: ChartChoiceProps) {
  const option = (value: Wishes["chart"], label: string, note: string) => (
    <label>
      <input type="radio" name="chart" checked={chosen === value} onChange={() => choose(value)} />
      <span>
        {label} <small>{note}</small>
      </span>
    </label>
  );
  const address = addressOfChart(workspace);
  return (
    <fieldset>
      <legend>The chart</legend>
      {option("whole", "Include it", "Its templates and defaults go in the link.")}
      {address && option("url", "Name it by URL and digest", address.url)}
      {option("none", "Leave it out", "The reader adds their own copy.")}
    </fieldset>
  );
}

interface SecretsProps {
  secrets: Secret[];
  keep: string[];
  disabled: boolean;
  setKeep(keep: string[]): void;
}

function Secrets({ secrets, keep, disabled, setKeep }: SecretsProps) {
  return (
    <fieldset disabled={disabled}>
      <legend>Secrets</legend>
      <p class="muted">
        {secrets.length === 0
          ? "None found."
          : "Each ticked one is replaced by a random stand-in. Untick it to put it back."}{" "}
        They are found by name and shape, so one under a plain key stays.
      </p>
      {secrets.map(({ id, why, places }) => (
        <label key={id}>
          <input
            type="checkbox"
            checked={!keep.includes(id)}
            onChange={({ currentTarget }) =>
              setKeep(currentTarget.checked ? keep.filter((kept) => kept !== id) : [...keep, id])
            }
          />
          <span>
            {why} {keep.includes(id) && <span class="badge warning">Shared as it is</span>}
            <small>
              {places[0]?.file}:{places[0]?.line}
              {places.length > 1 && ` and ${counted(places.length - 1, "other place")}`}
            </small>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
