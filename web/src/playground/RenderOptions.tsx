import type { Playground } from "../state/playground";
import { IconButton } from "../ui/IconButton";
import { isWithin } from "../workspace/paths";

export function ValuesOrder({ playground, add }: { playground: Playground; add(): void }) {
  const { path: input, values = [] } = playground.options.value;
  const paths = playground.paths.value;
  const use = (wanted: string[]) => playground.setOptions({ values: wanted });
  // A chart's own values.yaml always applies, but others beside it, such as values-prod.yaml, are for choosing.
  const isCandidate = (path: string) =>
    /\.(ya?ml|json)$/.test(path) &&
    (!isWithin(path, input) || /^\/(ci\/|values[^./]+\.ya?ml$)/.test(path.slice(input.length)));
  const unused = paths.filter((path) => !values.includes(path) && isCandidate(path));
  return (
    <section class="group" aria-label="Values files">
      <div class="row">
        <h3>
          Values files <small>last wins</small>
        </h3>
        <IconButton icon="add" label="Add a values file" act={add} />
      </div>
      <ol>
        {paths.includes(input) && (
          <li class="row">
            <span class="name">{input}</span>
          </li>
        )}
        {values.map((path, i) => (
          <li key={path} class="row">
            <span class="name" title={path}>
              {path}
            </span>
            {i > 0 && (
              <IconButton
                icon="earlier"
                label={`Apply ${path} earlier`}
                act={() => use(values.toSpliced(i - 1, 2, path, values[i - 1] as string))}
              />
            )}
            <IconButton icon="remove" label={`Stop applying ${path}`} act={() => use(values.toSpliced(i, 1))} />
          </li>
        ))}
        <Flags playground={playground} />
      </ol>
      {unused.length > 0 && (
        <select
          key={values.length}
          aria-label="Apply another file"
          onChange={({ currentTarget }) => use([...values, currentTarget.value])}
        >
          <option value="" hidden>
            Apply another file…
          </option>
          {unused.map((path) => (
            <option key={path}>{path}</option>
          ))}
        </select>
      )}
    </section>
  );
}

const flags = [
  ["set", "--set"],
  ["setString", "--set-string"],
  ["setJson", "--set-json"],
  ["apiVersions", "--api-versions"],
] as const;

/** Only a link from the command line brings these. Unseen, they would override the values without a word. */
function Flags({ playground }: { playground: Playground }) {
  const rows = flags.flatMap(([option, flag]) =>
    (playground.options.value[option] ?? []).map((value, i, all) => (
      <li key={`${flag} ${value}`} class="row">
        <span class="name" title={value}>
          {flag} {value}
        </span>
        <IconButton
          icon="remove"
          label={`Remove ${flag} ${value}`}
          act={() => playground.setOptions({ [option]: all.toSpliced(i, 1) })}
        />
      </li>
    )),
  );
  return <>{rows}</>;
}

const releaseFields = [
  ["release", "Release", "release-name"],
  ["namespace", "Namespace", "default"],
  ["kubeVersion", "Kubernetes", "version"],
] as const;

export function Release({ playground }: { playground: Playground }) {
  return (
    <div class="group release">
      {releaseFields.map(([option, label, placeholder]) => (
        <label key={option}>
          {label}
          <input
            key={playground.id.value}
            placeholder={placeholder}
            spellcheck={false}
            value={playground.options.value[option] ?? ""}
            onInput={({ currentTarget }) =>
              playground.setOptions({ [option]: currentTarget.value.trim() || undefined })
            }
          />
        </label>
      ))}
    </div>
  );
}
