package bridge

import (
	"fmt"
	"io/fs"
	"path"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/mem"
)

type file struct {
	path string
	data []byte
}

func newWorkspace(files []file) (*mem.FS, error) {
	workspace, err := mem.NewFS()
	if err != nil {
		return nil, err
	}
	return workspace, writeFiles(workspace, files)
}

func writeFiles(workspace *mem.FS, files []file) error {
	for _, f := range files {
		if err := checkPaths(f.path); err != nil {
			return err
		}
		if err := workspace.MkdirAll(path.Dir(f.path), 0o755); err != nil {
			return err
		}
		if err := hackpadfs.WriteFullFile(workspace, f.path, f.data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// checkPaths refuses in plain words what the workspace would call an invalid argument.
func checkPaths(paths ...string) error {
	for _, name := range paths {
		if !fs.ValidPath(name) {
			return fmt.Errorf("%q is not a plain relative path, such as chart/values.yaml", name)
		}
	}
	return nil
}
