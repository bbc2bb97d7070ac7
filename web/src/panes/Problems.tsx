import type { Diagnostic, Location, Severity } from "../engine/report";
import type { Playground } from "../state/playground";
import { Capped } from "../ui/Capped";
import { counted } from "../ui/words";
import { placeOf } from "../workspace/paths";
import { safetyOf } from "./FixDialog";

const severities: Severity[] = ["error", "warning", "hint"];

/** A heading's anchor in the manual has no slash. */
const entryOf = (code: string) => `docs/diagnostics.html#${code.replaceAll("/", "")}`;

export function Problems({ playground }: { playground: Playground }) {
  const report = playground.result.value?.report;
  const diagnostics = report?.diagnostics;
  const groups = severities.map((severity) => diagnostics?.filter((found) => found.severity === severity) ?? []);
  return (
    <section class="pane problems" aria-label="Problems">
      <div class="bar">
        <h2>Problems</h2>
        {groups.map(
          ([first, ...rest]) =>
            first && (
              <span key={first.severity} class="count">
                <i class={`severity ${first.severity}`} />
                {counted(rest.length + 1, first.severity)}
              </span>
            ),
        )}
      </div>
      {diagnostics?.length === 0 ? (
        <p class="none">{report?.rendered ? "No problems found." : "Nothing to check yet."}</p>
      ) : (
        <Capped
          items={groups.flat()}
          row={(diagnostic) => <Problem playground={playground} diagnostic={diagnostic} />}
        />
      )}
    </section>
  );
}

function Problem({ playground, diagnostic }: { playground: Playground; diagnostic: Diagnostic }) {
  const { severity, message, code, at, related, fixes } = diagnostic;
  const { navigation, fixing } = playground;
  const place = (of: Location) => placeOf(playground.options.value.path, of);
  return (
    <li class="problem">
      <button type="button" class="summary" onClick={() => navigation.goTo(diagnostic)}>
        <i class={`severity ${severity}`} role="img" aria-label={severity} />
        <span class="message">
          <Message text={message} />
        </span>
        <span class="place">{place(at)}</span>
      </button>
      <div class="details">
        {fixes.map((fix) => (
          <button key={fix.title} type="button" class={`fix ${safetyOf(fix)}`} onClick={() => fixing.try(fix)}>
            {fix.title} <small>{safetyOf(fix)}</small>
          </button>
        ))}
        <a class="code" href={entryOf(code)} target="_blank" rel="noopener" title="What this means, in the manual">
          {code}
        </a>
        {related
          .filter((other) => other.output || place(other.at) !== place(at))
          .map((other) => (
            <button
              key={`${other.output}:${place(other.at)}`}
              type="button"
              class="link"
              title={[other.message, other.at.excerpt?.trim()].join("\n")}
              onClick={() => navigation.goTo(other)}
            >
              {other.output ? `output line ${other.at.line}` : place(other.at)}
            </button>
          ))}
      </div>
    </li>
  );
}

/** Sets what a message has in backticks as code. */
function Message({ text }: { text: string }) {
  return <>{text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}</>;
}
