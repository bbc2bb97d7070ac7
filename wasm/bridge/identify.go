package bridge

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"throughline/core"
)

// The roles of opened files.
const (
	// roleWorkspace stands by itself: an export, or a Terraform module.
	roleWorkspace = "workspace"
	// roleChart is the chart at Options.Path, which wants values.
	roleChart = "chart"
	// roleLoose is single files. Options.Values lists those that hold no CustomResourceDefinitions.
	roleLoose = "loose"
)

// identify says what dropped files are. An archive is unpacked, so that its files can be edited.
func identify(files []file) (bundle, error) {
	name := "The folder"
	if len(files) == 1 && strings.EqualFold(path.Ext(files[0].path), ".zip") {
		var err error
		name = files[0].path
		if files, err = unzipForeign(files[0].data); err != nil {
			return bundle{}, cannotOpen(name, err)
		}
	}
	if folder, found := outermost(files, func(name string) bool { return name == manifestPath }); found {
		exported, err := bundleOf(moved(files, folder, "."))
		exported.Role = roleWorkspace
		return exported, cannotOpen(name, err)
	}
	workspace, err := newWorkspace(files)
	if err != nil {
		return bundle{}, cannotOpen(name, err)
	}
	if chart, found := core.Locate(workspace, "."); found {
		return unpacked(folderBundle(roleChart, files, chart, "chart")), nil
	}
	if module, found := outermost(files, func(name string) bool { return path.Ext(name) == ".tf" }); found {
		return folderBundle(roleWorkspace, files, module, "module"), nil
	}
	if len(files) == 0 || len(files) > 1 && slices.ContainsFunc(files, func(f file) bool { return path.Dir(f.path) != "." }) {
		return bundle{}, cannotOpen(name, errors.New("it has no Chart.yaml, .tgz or .tf file. Open a chart, a Terraform module or single files"))
	}
	loose := bundle{Role: roleLoose, files: moved(files, path.Dir(files[0].path), ".")}
	for _, f := range loose.files {
		if !holdsDefinitions(f.data) {
			loose.Options.Values = append(loose.Options.Values, f.path)
		}
	}
	return loose, nil
}

func cannotOpen(name string, cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%s cannot be opened: %w", name, cause)
}

// folderBundle keeps one folder or archive, under its own name. Loose contents get a folder named unnamed.
func folderBundle(role string, files []file, folder, unnamed string) bundle {
	name := path.Base(folder)
	if folder == "." {
		name = unnamed
	}
	return bundle{Role: role, Name: name, Options: core.Options{Path: name}, files: moved(files, folder, name)}
}

// unpacked leaves an archive that is faulty or past the limits for the engine, which says what is wrong with it.
func unpacked(chart bundle) bundle {
	if archive := chart.files[0]; archive.path == chart.Name {
		texts, err := core.UnpackChart(archive.path, archive.data)
		folder := strings.TrimSuffix(strings.TrimSuffix(archive.path, ".tgz"), ".tar.gz")
		if _, isChart := texts["Chart.yaml"]; err == nil && isChart && len(texts) <= maxFiles {
			return folderBundle(roleChart, filesUnder(folder, texts), path.Clean(folder), "chart")
		}
	}
	return chart
}

// outermost finds the shallowest folder with a file whose name matches.
func outermost(files []file, matches func(name string) bool) (folder string, found bool) {
	depth := 0
	for _, f := range files {
		if d := strings.Count(f.path, "/"); matches(path.Base(f.path)) && (!found || d < depth) {
			folder, depth, found = path.Dir(f.path), d, true
		}
	}
	return folder, found
}

// moved returns the files within one path, as if that were another.
func moved(files []file, from, to string) []file {
	var kept []file
	for _, f := range files {
		if from == "." {
			kept = append(kept, file{path.Join(to, f.path), f.data})
		} else if isWithin(f.path, from) {
			kept = append(kept, file{path.Join(to, f.path[len(from):]), f.data})
		}
	}
	return kept
}

func isWithin(name, folder string) bool {
	rest, found := strings.CutPrefix(name, folder)
	return found && (rest == "" || rest[0] == '/')
}

func filesUnder(folder string, texts map[string]string) []file {
	files := make([]file, 0, len(texts))
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		files = append(files, file{path.Join(folder, name), []byte(texts[name])})
	}
	return files
}
