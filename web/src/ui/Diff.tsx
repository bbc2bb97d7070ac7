const maxLines = 1000;

/** Shows a unified diff. */
export function Diff({ title, text }: { title: string; text: string }) {
  const lines = text.trimEnd().split("\n");
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {text ? (
        <pre class="diff" tabIndex={0}>
          {lines.slice(0, maxLines).map(row)}
        </pre>
      ) : (
        <p class="muted">No change.</p>
      )}
      {lines.length > maxLines && <p class="muted">And {lines.length - maxLines} more lines.</p>}
    </section>
  );
}

function row(line: string, index: number, lines: string[]) {
  // A changed line can start with dashes too, but only a file's header comes just before a hunk.
  if (line.startsWith("--- ") && lines[index + 2]?.startsWith("@@")) return null;
  if (line.startsWith("+++ ") && lines[index + 1]?.startsWith("@@")) return <b>{line.slice(4)}</b>;
  if (line.startsWith("@@")) return <span class="hunk">from line {/\+(\d+)/.exec(line)?.[1]}</span>;
  if (line.startsWith("+")) return <ins>{line}</ins>;
  if (line.startsWith("-")) return <del>{line}</del>;
  return <span>{line}</span>;
}
