import { useState } from "preact/hooks";
import { editPack } from "../state/opening";
import type { Playground } from "../state/playground";
import { IconButton } from "../ui/IconButton";
import { isPack } from "../workspace/kinds";
import { folderOf, isWithin, lineIn } from "../workspace/paths";
import { renamed, withFiles, withOptions } from "../workspace/workspace";
import { FileTree } from "./FileTree";
import { PathDialog, type PathQuestion } from "./PathDialog";
import { Release, ValuesOrder } from "./RenderOptions";

export function Sidebar({ playground }: { playground: Playground }) {
  const { navigation, workspace } = playground;
  const [question, ask] = useState<PathQuestion>();
  if (!navigation.showsFiles.value) return null;
  const paths = playground.paths.value;
  const { path: input, values = [] } = playground.options.value;
  const kind = playground.kind.value ?? "";
  const usesPack = isPack(kind) && paths.includes(input);

  const add = (title: string, initial: string, isValues: boolean) =>
    ask({
      title,
      confirm: "Add",
      initial,
      taken: paths,
      act(path) {
        const added = withFiles(workspace.value, [[path, ""]]);
        playground.change(isValues ? withOptions(added, { values: [...values, path] }) : added);
        void navigation.open(path, lineIn(path, 1));
      },
    });
  const addFile = () => {
    const folder = paths.includes(navigation.tab.value) && folderOf(navigation.tab.value);
    add("Add a file", folder ? `${folder}/` : "", false);
  };
  const rename = (from: string) =>
    ask({
      title: `Rename ${from}`,
      confirm: "Rename",
      initial: from,
      taken: paths.filter((path) => !isWithin(path, from)),
      act(to) {
        const shown = navigation.tab.value;
        playground.replace(renamed(workspace.value, from, to), `Renamed ${from} to ${to}.`);
        if (isWithin(shown, from)) void navigation.open(to + shown.slice(from.length));
      },
    });

  return (
    <section class="sidebar" aria-label="Workspace">
      <div class="bar">
        <h2>Files</h2>
        <IconButton icon="add" label="Add a file" act={addFile} />
      </div>
      <div class="files">
        <FileTree key={playground.id.value} playground={playground} rename={rename} paths={paths} folder="" />
        {usesPack && (
          <button type="button" class="link" onClick={() => editPack(playground, kind)}>
            Edit this pack's templates
          </button>
        )}
      </div>
      {(usesPack || values.length > 0 || !paths.includes(input)) && kind !== "terraform" && (
        <>
          <ValuesOrder playground={playground} add={() => add("Add a values file", "", true)} />
          <Release playground={playground} />
        </>
      )}
      {question && <PathDialog question={question} onClose={() => ask(undefined)} />}
    </section>
  );
}
