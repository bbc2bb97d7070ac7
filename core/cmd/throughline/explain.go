package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"throughline/core"
)

func explainCommand() *cobra.Command {
	var names []string
	for _, code := range core.Codes() {
		names = append(names, code.Name)
	}
	return &cobra.Command{
		Use: "explain CODE", Short: "Print what the manual says of a diagnostic",
		ValidArgs: names, Args: cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			code := codeNamed(args[0])
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s (%s)\n\n%s\n", code.Name, code.Severity, code.Doc)
			return err
		},
	}
}

// codeNamed has only the name for a code that a user's own pack has made up.
func codeNamed(name string) core.Code {
	codes := core.Codes()
	if i := slices.IndexFunc(codes, func(code core.Code) bool { return code.Name == name }); i >= 0 {
		return codes[i]
	}
	return core.Code{Name: name}
}
