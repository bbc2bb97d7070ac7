package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"throughline/core"
)

func renderCommand() *cobra.Command {
	format, outDir := "text", ""
	cmd := &cobra.Command{Use: "render PATH", Short: "Print the generated files; for a chart, what helm template prints"}
	cmd.Flags().Var(&choice{&format, []string{"text", "json"}}, "format", "json prints the whole report, with its trace")
	cmd.Flags().StringVar(&outDir, "out", "", "write the files into `DIR` in place of printing them")
	return inputCommand(cmd, func(cmd *cobra.Command, files *workspace, o core.Options) error {
		engine := core.NewEngine(files)
		r, err := engine.Analyze(o)
		if err == nil && outDir != "" {
			err = writeFiles(outDir, r, o)
		}
		if err != nil {
			return err
		}
		if format == "json" {
			err = writeJSON(cmd.OutOrStdout(), engine.Finish())
		} else {
			if outDir == "" {
				_, err = io.WriteString(cmd.OutOrStdout(), rendered(r, o))
			}
			err = errors.Join(err, writeErrors(cmd.ErrOrStderr(), r))
		}
		if err == nil && !r.Rendered {
			return errFindings
		}
		return err
	})
}

// isPasted reports whether the input is its own output.
func isPasted(r *core.Report, o core.Options) bool {
	return len(r.Files) == 1 && r.Files[0].Path == o.Path
}

func rendered(r *core.Report, o core.Options) string {
	switch {
	case r.Kind == "helm" && r.Rendered:
		return core.Manifests(r)
	case isPasted(r, o):
		return r.Files[0].Text
	}
	var all strings.Builder
	for _, file := range r.Files {
		all.WriteString("---\n# Source: " + printable(file.Path) + "\n" + strings.TrimSuffix(file.Text, "\n") + "\n")
	}
	return all.String()
}

// writeErrors says why rendering failed, or why the platform would refuse the output.
func writeErrors(w io.Writer, r *core.Report) error {
	var text strings.Builder
	for _, d := range r.Diagnostics {
		if d.Severity == core.Error || !r.Rendered && len(r.Diagnostics) == 1 {
			text.WriteString(describe(d) + "\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// writeFiles keeps the files private to the user, because they may hold secrets.
func writeFiles(dir string, r *core.Report, o core.Options) (err error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	for _, file := range r.Files {
		name := filepath.FromSlash(file.Path)
		if isPasted(r, o) {
			if name = filepath.Base(name); name == stdinPath {
				name = "stdin.yaml"
			}
		}
		if err := root.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			return err
		}
		if err := root.WriteFile(name, []byte(file.Text), 0o600); err != nil {
			return err
		}
	}
	return nil
}
