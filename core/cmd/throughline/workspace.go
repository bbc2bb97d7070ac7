package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing/fstest"
)

const (
	stdinPath = "-"
	// maxStream is as much as a chart archive may hold. The engine refuses a smaller excess with its own message.
	maxStream = 100 << 20
)

// workspace is the machine's files, under their paths as typed, with some held in memory.
type workspace struct {
	// held has what was read from stdin and pipes, and the files that fixes have changed.
	held map[string][]byte
	// pipes can be read only once, and never written.
	pipes map[string]bool
}

func openWorkspace(stdin io.Reader, paths []string) (*workspace, error) {
	w := &workspace{held: map[string][]byte{}, pipes: map[string]bool{}}
	for _, path := range paths {
		var err error
		if path == stdinPath {
			if _, again := w.held[path]; again {
				return nil, errors.New("stdin can be read only once, but - is given twice")
			}
			err = w.hold(path, stdin)
		} else if info, statErr := os.Stat(path); statErr == nil && info.Mode()&fs.ModeNamedPipe != 0 {
			err = w.holdPipe(path)
		}
		if err != nil {
			return nil, err
		}
	}
	return w, nil
}

func (w *workspace) hold(path string, from io.Reader) (err error) {
	w.held[filepath.Clean(path)], err = io.ReadAll(io.LimitReader(from, maxStream+1))
	return err
}

func (w *workspace) holdPipe(path string) error {
	pipe, err := w.Open(path)
	if err != nil {
		return err
	}
	w.pipes[filepath.Clean(path)] = true
	return errors.Join(w.hold(path, pipe), pipe.Close())
}

// Open takes any path of the operating system, which fs.FS otherwise forbids.
func (w *workspace) Open(path string) (fs.File, error) {
	if data, ok := w.held[filepath.Clean(path)]; ok {
		return fstest.MapFS{"held": {Data: data}}.Open("held")
	}
	return os.Open(filepath.Clean(path))
}

// Stat does not open the file, which could wait forever on a pipe.
func (w *workspace) Stat(path string) (fs.FileInfo, error) {
	if data, ok := w.held[filepath.Clean(path)]; ok {
		return fstest.MapFS{"held": {Data: data}}.Stat("held")
	}
	return os.Stat(path)
}
