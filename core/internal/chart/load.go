package chart

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"throughline/core/internal/source"
)

// Loader loads one chart again and again. What has not changed keeps its
// pointers, so callers can key caches on them. The zero value is ready to use.
type Loader struct {
	root  string
	rules ignoreRules
	// inputs are a folder's files, or the one archive.
	inputs []input
	// complete is true when inputs holds everything, so that Reload can build on it.
	complete bool
	// chart is the last one that loaded, and err says whether a later try failed.
	chart *Chart
	err   error
}

// Load reads the chart folder or .tgz at root. An error is a *report.Diagnostic,
// unless root itself cannot be read.
func (l *Loader) Load(fsys fs.FS, root string) (*Chart, error) {
	l.root, l.complete = root, false
	info, err := fs.Stat(fsys, root)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return l.loadArchive(fsys)
	}
	entries, err := fs.ReadDir(fsys, root)
	if err != nil {
		return nil, err
	}
	w := &walker{Loader: l, fsys: fsys}
	if l.rules, err = w.readRules(); err != nil {
		return nil, err
	}
	if err := w.entries("", entries); err != nil {
		return nil, err
	}
	return l.build(w.found)
}

// Reload is Load for a caller who knows that only the named paths were changed, added or removed.
func (l *Loader) Reload(fsys fs.FS, root string, changed []string) (*Chart, error) {
	if !l.complete || root != l.root {
		return l.Load(fsys, root)
	}
	var w *walker
	for _, changedPath := range changed {
		name, inside := relative(root, changedPath)
		if _, above := relative(changedPath, root); above || inside && name == ignoreFile {
			return l.Load(fsys, root)
		}
		if !inside {
			continue
		}
		if w == nil {
			w = &walker{Loader: l, fsys: fsys, found: slices.Clone(l.inputs)}
		}
		if err := w.revisit(name); err != nil {
			l.complete = false
			return nil, err
		}
	}
	if w != nil {
		return l.build(w.found)
	}
	return l.result()
}

// relative names file from dir, and reports whether it is dir or lies in it.
func relative(dir, file string) (string, bool) {
	dir, file = path.Clean(dir), path.Clean(file)
	if dir == "." {
		return file, !path.IsAbs(file) && !strings.HasPrefix(file+"/", "../")
	}
	name, ok := strings.CutPrefix(file+"/", strings.TrimSuffix(dir, "/")+"/")
	return path.Clean(name), ok
}

func (l *Loader) loadArchive(fsys fs.FS) (*Chart, error) {
	text, err := source.Read(fsys, l.root, maxChartSize)
	if err != nil {
		return nil, err
	}
	if len(text) > maxChartSize {
		return nil, chartTooLarge(l.root)
	}
	l.inputs = []input{newInput("", source.File{Path: l.root, Text: text}, l.inputs)}
	return l.keep(checkAPIVersion(new(builder).packed(l.inputs[0].blob, l.chart)))
}

func (l *Loader) build(inputs []input) (*Chart, error) {
	slices.SortFunc(inputs, byName)
	l.inputs = inputs
	return l.keep(buildRoot(l.root, inputs, l.chart))
}

func (l *Loader) keep(c *Chart, err error) (*Chart, error) {
	if l.complete, l.err = true, err; err == nil {
		l.chart = c
	}
	return l.result()
}

func (l *Loader) result() (*Chart, error) {
	if l.err != nil {
		return nil, l.err
	}
	return l.chart, nil
}
