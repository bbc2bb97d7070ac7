package bridge

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"testing/fstest"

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
	stored   *mem.FS
	inFolder map[string]map[string]bool
	// typed is the file that was replaced last. It is stored only once another is, because that costs a tenth of a small edit.
	typed file
}

// Open implements fs.FS.
func (m *memory) Open(name string) (fs.File, error) {
	if name == m.typed.path && name != "" {
		return fstest.MapFS{path.Base(name): {Data: m.typed.data}}.Open(path.Base(name))
	}
	return m.stored.Open(name)
}

// ReadDir implements fs.ReadDirFS.
func (m *memory) ReadDir(folder string) ([]fs.DirEntry, error) {
	if m.inFolder[folder] == nil {
		return fs.ReadDir(m.stored, folder)
	}
	var entries []fs.DirEntry
	for _, name := range slices.Sorted(maps.Keys(m.inFolder[folder])) {
		info, err := fs.Stat(m, name)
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
	workspace := &memory{stored: empty, inFolder: map[string]map[string]bool{}}
	return workspace, workspace.write(files)
}

func (m *memory) write(files []file) error {
	for _, f := range files {
		if m.isFile(f.path) {
			former := m.typed
			if m.typed = f; former.path == "" || former.path == f.path {
				continue
			}
			f = former
		}
		if err := m.store(f); err != nil {
			return err
		}
	}
	return nil
}

func (m *memory) isFile(name string) bool {
	return m.inFolder[path.Dir(name)][name] && m.inFolder[name] == nil
}

func (m *memory) store(f file) error {
	if err := checkPaths(f.path); err != nil {
		return err
	}
	if folder := path.Dir(f.path); m.inFolder[folder] == nil {
		if err := m.stored.MkdirAll(folder, 0o755); err != nil {
			return err
		}
	}
	if err := hackpadfs.WriteFullFile(m.stored, f.path, f.data, 0o644); err != nil {
		return err
	}
	m.index(f.path)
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
