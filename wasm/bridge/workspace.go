package bridge

import (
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
		if err := workspace.MkdirAll(path.Dir(f.path), 0o755); err != nil {
			return err
		}
		if err := hackpadfs.WriteFullFile(workspace, f.path, f.data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
