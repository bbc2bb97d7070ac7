package main

import (
	"encoding/json"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"throughline/core"
)

func checkCommand() *cobra.Command {
	formats := map[string]func(io.Writer, *core.Report) error{
		"text": writeText, "json": writeJSON[*core.Report], "sarif": writeSARIF, "github": writeGitHub,
	}
	format := "text"
	var failOn threshold
	cmd := &cobra.Command{Use: "check PATH", Short: "Report ignored fields, length limits and type drift"}
	cmd.Flags().Var(&choice{&format, slices.Sorted(maps.Keys(formats))}, "format", "how to print the findings")
	failOn.addFlag(cmd)
	return inputCommand(cmd, func(cmd *cobra.Command, files *workspace, o core.Options) error {
		r, err := core.Analyze(files, o)
		if err != nil {
			return err
		}
		// The output may hold secrets, and what check prints ends up in logs.
		findings := *r
		findings.Files, findings.Documents, findings.Notes = nil, nil, nil
		if err := formats[format](cmd.OutOrStdout(), &findings); err != nil {
			return err
		}
		return failOn.judge(r)
	})
}

func writeJSON[T any](w io.Writer, data T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(data)
}
