package bridge

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/mem"

	"throughline/core"
)

type file struct {
	path string
	data []byte
}

// memory is a file system with an index of its folders: the library's own listing looks at every path.
type memory struct {
	*mem.FS
	inFolder map[string]map[string]bool
}

// ReadDir implements fs.ReadDirFS.
func (m *memory) ReadDir(folder string) ([]fs.DirEntry, error) {
	if m.inFolder[folder] == nil {
		return fs.ReadDir(m.FS, folder)
	}
	var entries []fs.DirEntry
	for _, name := range slices.Sorted(maps.Keys(m.inFolder[folder])) {
		info, err := m.Stat(name)
		if err != nil {
			return nil, err
		}
		entries = append(entries, fs.FileInfoToDirEntry(info))
	}
	return entries, nil
}

func (m *memory) index(name string) {
	for folder := path.Dir(name); name != "." && !m.inFolder[folder][name]; name, folder = folder, path.Dir(folder) {
		if m.inFolder[folder] == nil {
			m.inFolder[folder] = map[string]bool{}
		}
		m.inFolder[folder][name] = true
	}
}

func newWorkspace(files []file) (*memory, error) {
	empty, err := mem.NewFS()
	if err != nil {
		return nil, err
	}
	workspace := &memory{empty, map[string]map[string]bool{}}
	return workspace, writeFiles(workspace, files)
}

func writeFiles(workspace *memory, files []file) error {
	for _, f := range files {
		if err := checkPaths(f.path); err != nil {
			return err
		}
		if folder := path.Dir(f.path); workspace.inFolder[folder] == nil {
			if err := workspace.MkdirAll(folder, 0o755); err != nil {
				return err
			}
		}
		if err := hackpadfs.WriteFullFile(workspace, f.path, f.data, 0o644); err != nil {
			return err
		}
		workspace.index(f.path)
	}
	return nil
}

// checkPaths refuses in plain words what the workspace would call an invalid argument.
func checkPaths(paths ...string) error {
	for _, name := range paths {
		if !core.IsPlainPath(name) {
			return fmt.Errorf("%.200q is not a plain relative path, such as chart/values.yaml", name)
		}
	}
	return nil
}
