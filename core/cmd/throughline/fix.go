package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"throughline/core"
)

// maxFixes ends a run in which fixes undo one another.
const maxFixes = 1000

func fixCommand() *cobra.Command {
	var only []string
	var dryRun bool
	var failOn threshold
	cmd := &cobra.Command{Use: "fix PATH", Short: "Edit the files so that what they say takes effect"}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print a diff and change nothing")
	cmd.Flags().StringSliceVar(&only, "only", nil, "apply only the fixes for this `CODE`, safe or not")
	failOn.addFlag(cmd)
	return inputCommand(cmd, func(cmd *cobra.Command, files *workspace, o core.Options) error {
		f := fixer{files: files, only: only, before: map[string][]byte{}}
		r, err := f.run(o)
		if err != nil {
			return err
		}
		verb, finish := "fixed", f.save
		if dryRun {
			verb, finish = "would fix", f.writeDiff
		}
		if err := finish(cmd.OutOrStdout()); err != nil {
			return err
		}
		var log strings.Builder
		for _, d := range f.fixed {
			fmt.Fprintf(&log, "%s %s %s: %s\n", position(d.At), verb, d.Code, printable(d.Fixes[0].Title))
		}
		if _, err := io.WriteString(cmd.ErrOrStderr(), log.String()); err != nil {
			return err
		}
		if err := writeText(cmd.ErrOrStderr(), r); err != nil {
			return err
		}
		return failOn.judge(r)
	})
}

// fixer applies fixes in memory, one at a time, because each can change what the next should be.
type fixer struct {
	files *workspace
	only  []string
	// before has the first content of each edited file.
	before map[string][]byte
	// fixed has each diagnostic that went, with the one fix that did it.
	fixed []core.Diagnostic
}

// run returns the report on what is left.
func (f *fixer) run(o core.Options) (*core.Report, error) {
	engine := core.NewEngine(f.files)
	r, err := engine.Analyze(o)
	for done := false; err == nil; {
		d, found := f.next(r)
		switch {
		case found && len(f.fixed) == maxFixes:
			return engine.Finish(), nil
		case found:
			var changed []string
			if changed, err = f.apply(d); err == nil {
				r, err = engine.Update(o, changed...)
			}
			done = false
		case done:
			return r, nil
		default:
			var refined *core.Report
			refined, done = engine.Refine()
			r = cmp.Or(refined, r)
		}
	}
	return nil, err
}

func (f *fixer) next(r *core.Report) (core.Diagnostic, bool) {
	for _, d := range r.Diagnostics {
		for _, fix := range d.Fixes {
			wanted := slices.Contains(f.only, d.Code) || len(f.only) == 0 && fix.Safe
			if wanted && !slices.ContainsFunc(fix.Edits, func(e core.Edit) bool { return f.files.pipes[filepath.Clean(e.File)] }) {
				d.Fixes = []core.Fix{fix}
				return d, true
			}
		}
	}
	return core.Diagnostic{}, false
}

func (f *fixer) apply(d core.Diagnostic) (changed []string, err error) {
	edited, err := core.Apply(f.files, d.Fixes[0])
	for path, data := range edited {
		changed = append(changed, path)
		path = filepath.Clean(path)
		if _, seen := f.before[path]; !seen {
			if f.before[path], err = fs.ReadFile(f.files, path); err != nil {
				break
			}
		}
		f.files.held[path] = data
	}
	f.fixed = append(f.fixed, d)
	return changed, err
}

func (f *fixer) writeDiff(w io.Writer) error {
	for _, path := range slices.Sorted(maps.Keys(f.before)) {
		if _, err := io.WriteString(w, udiff.Unified(path, path, string(f.before[path]), string(f.files.held[path]))); err != nil {
			return err
		}
	}
	return nil
}

// save prints what came from stdin even when it has no fix, so that the command works as a filter.
func (f *fixer) save(stdout io.Writer) error {
	for _, path := range slices.Sorted(maps.Keys(f.before)) {
		if path != stdinPath {
			if err := replaceFile(path, f.files.held[path]); err != nil {
				return fmt.Errorf("cannot save %s: %w", path, err)
			}
		}
	}
	_, err := stdout.Write(f.files.held[stdinPath])
	return err
}

// replaceFile leaves either the old content or the new, whenever it is interrupted.
func replaceFile(path string, data []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".throughline-*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(info.Mode()), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return nil
}
