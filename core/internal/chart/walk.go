package chart

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"throughline/core/internal/source"
)

// walker collects the files of a chart folder, following symbolic links.
type walker struct {
	*Loader
	fsys          fs.FS
	found         []input
	visited, size int
}

func (w *walker) path(name string) string { return path.Join(w.root, name) }

func (w *walker) unreadable(name string, err error) error {
	if inner := (*fs.PathError)(nil); errors.As(err, &inner) {
		err = inner.Err
	}
	return faultAt(w.path(name), "input/unreadable", "%s cannot be read: %v.", w.path(name), err)
}

func (w *walker) readRules() (ignoreRules, error) {
	var text string
	if info, err := fs.Stat(w.fsys, w.path(ignoreFile)); err == nil && info.Mode().IsRegular() {
		if text, err = source.Read(w.fsys, w.path(ignoreFile), source.MaxSize); err != nil {
			return nil, w.unreadable(ignoreFile, err)
		}
	}
	file, err := source.Decode(w.path(ignoreFile), text)
	if err != nil {
		return nil, err
	}
	return parseIgnore(file)
}

func (w *walker) entries(folder string, entries []fs.DirEntry) error {
	for _, entry := range entries {
		if err := w.visit(path.Join(folder, entry.Name()), entry.Type()); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) visit(name string, mode fs.FileMode) error {
	if mode&fs.ModeSymlink != 0 {
		info, err := fs.Stat(w.fsys, w.path(name))
		if err != nil {
			return w.unreadable(name, err)
		}
		mode = info.Mode()
	}
	w.visited++
	switch {
	case w.rules.ignores(name, mode.IsDir()):
		return nil
	case w.visited > maxFiles:
		return chartTooLarge(w.path(name))
	case strings.Count(name, "/") > maxNesting:
		return faultAt(w.path(name), "input/too-deep", "Folders nest more than %d levels deep here. A symbolic link may lead to its own folder.", maxNesting)
	case mode.IsDir():
		entries, err := fs.ReadDir(w.fsys, w.path(name))
		if err != nil {
			return w.unreadable(name, err)
		}
		return w.entries(name, entries)
	case !mode.IsRegular():
		return w.unreadable(name, errors.New("it is not a regular file"))
	default:
		return w.read(name)
	}
}

func (w *walker) read(name string) error {
	text, err := source.Read(w.fsys, w.path(name), source.MaxSize)
	w.size += len(text)
	switch {
	case err != nil:
		return w.unreadable(name, err)
	case len(text) > source.MaxSize:
		return fileTooLarge(w.path(name))
	case w.size > maxChartSize:
		return chartTooLarge(w.path(name))
	}
	w.found = append(w.found, newInput(name, source.File{Path: w.path(name), Text: text}, w.inputs))
	return nil
}

// revisit replaces what was found at or under name by what is there now.
func (w *walker) revisit(name string) error {
	w.found = slices.DeleteFunc(w.found, func(in input) bool {
		rest, ok := strings.CutPrefix(in.name, name)
		return ok && (rest == "" || rest[0] == '/')
	})
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if w.rules.ignores(folder, true) {
			return nil
		}
	}
	info, err := fs.Stat(w.fsys, w.path(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return w.unreadable(name, err)
	}
	return w.visit(name, info.Mode())
}
