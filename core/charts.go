package core

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"throughline/core/internal/chart"
)

// Locate finds the chart under root: the outermost folder with a Chart.yaml, or else a .tgz.
func Locate(fsys fs.FS, root string) (chartPath string, ok bool) {
	var folders, archives []string
	_ = fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fs.SkipDir
		case entry.Name() == "Chart.yaml":
			folders = append(folders, path.Dir(name))
		case isArchive(name):
			archives = append(archives, name)
		}
		return nil
	})
	if len(folders) == 0 {
		folders = archives
	}
	if len(folders) == 0 {
		return "", false
	}
	return slices.MinFunc(folders, func(a, b string) int {
		return strings.Count(path.Join(a, "x"), "/") - strings.Count(path.Join(b, "x"), "/")
	}), true
}

func isArchive(name string) bool {
	return strings.HasSuffix(name, ".tgz") || strings.HasSuffix(name, ".tar.gz")
}

// UnpackChart returns a chart's .tgz as the files of a chart folder, by path, for a user to change.
func UnpackChart(name string, data []byte) (map[string]string, error) {
	files, err := chart.Unpack(name, data)
	// Helm applies .helmignore to a folder, and not to an archive.
	delete(files, ".helmignore")
	return files, err
}
