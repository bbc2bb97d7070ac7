import { useState } from "preact/hooks";
import type { Playground } from "../state/playground";
import { IconButton } from "../ui/IconButton";
import { isWithin, nameOf } from "../workspace/paths";
import { without } from "../workspace/workspace";

/** With more files than this, only the outermost folders start open. */
const fewFiles = 20;

interface Props {
  playground: Playground;
  rename(path: string): void;
  /** The paths inside `folder`, which is empty or ends with a slash. */
  paths: string[];
  folder: string;
}

export function FileTree(props: Props) {
  const { paths, folder } = props;
  const entries = new Map<string, string[]>();
  for (const path of paths) {
    const slash = path.indexOf("/", folder.length);
    const entry = slash < 0 ? path : path.slice(0, slash);
    const inside = entries.get(entry) ?? [];
    if (slash >= 0) inside.push(path);
    entries.set(entry, inside);
  }
  const filesFirst = [...entries].sort(([, a], [, b]) => Math.sign(a.length) - Math.sign(b.length));
  return (
    <ul class="tree">
      {filesFirst.map(([path, inside]) => (
        <Entry key={path} {...props} path={path} paths={inside} />
      ))}
    </ul>
  );
}

function Entry({ path, ...props }: Props & { path: string }) {
  const { playground, rename, paths, folder } = props;
  const { navigation } = playground;
  const [toggled, setToggled] = useState<boolean>();
  const isFolder = paths.length > 0;
  const holdsTab = isWithin(navigation.tab.value, path);
  const expanded = toggled ?? (holdsTab || folder === "" || playground.paths.value.length <= fewFiles);
  return (
    <li>
      <div class="row">
        <button
          type="button"
          class="name"
          title={path}
          aria-expanded={isFolder ? expanded : undefined}
          aria-current={!isFolder && holdsTab}
          onClick={() => (isFolder ? setToggled(!expanded) : navigation.open(path))}
        >
          {nameOf(path)}
        </button>
        <IconButton icon="rename" label={`Rename ${path}`} act={() => rename(path)} />
        <IconButton
          icon="delete"
          label={`Delete ${path}`}
          act={() => playground.replace(without(playground.workspace.value, path), `Deleted ${path}.`)}
        />
      </div>
      {isFolder && expanded && <FileTree {...props} folder={`${path}/`} />}
    </li>
  );
}
