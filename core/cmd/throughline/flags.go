package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"throughline/core"
)

// inputCommand gives cmd the PATH argument and the flags that say how to render it.
func inputCommand(cmd *cobra.Command, run func(*cobra.Command, *workspace, core.Options) error) *cobra.Command {
	var o core.Options
	flags := cmd.Flags()
	flags.StringSliceVarP(&o.Values, "values", "f", nil, "values `FILE`, or - for stdin; a later one wins")
	flags.StringArrayVar(&o.Set, "set", nil, "set values, as in Helm: `KEY=VALUE`,KEY=VALUE")
	flags.StringArrayVar(&o.SetString, "set-string", nil, "set values that stay strings: `KEY=VALUE`")
	flags.StringArrayVar(&o.SetJSON, "set-json", nil, "set values from JSON: `KEY=JSON`, or a JSON object")
	flags.StringVar(&o.Release, "release", "", "the release's `NAME` (default \"release-name\")")
	flags.StringVarP(&o.Namespace, "namespace", "n", "", "the release's `NAMESPACE` (default \"default\")")
	flags.StringVar(&o.KubeVersion, "kube-version", "", "the Kubernetes `VERSION` that templates see")
	flags.StringSliceVarP(&o.APIVersions, "api-versions", "a", nil, "more API `VERSIONS` that templates see")
	flags.StringSliceVar(&o.CRDs, "crds", nil, "a `FILE` of CustomResourceDefinitions, so that those kinds are checked too")
	flags.Var(&choice{&o.Pack, core.Kinds()}, "pack", "read PATH as this kind, in place of detecting it")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one PATH and got %d; see %s --help", cmd.Name(), len(args), cmd.CommandPath())
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o.Path = args[0]
		files, err := openWorkspace(cmd.InOrStdin(), append([]string{o.Path}, o.Values...))
		if err != nil {
			return err
		}
		return run(cmd, files, o)
	}
	return cmd
}

// choice is a flag that takes one of a few words.
type choice struct {
	target  *string
	allowed []string
}

func (c *choice) String() string { return *c.target }

func (c *choice) Type() string { return strings.Join(c.allowed, "|") }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.allowed, word) {
		return fmt.Errorf("use one of %s", strings.Join(c.allowed, ", "))
	}
	*c.target = word
	return nil
}

// threshold is the least severity that fails a run.
type threshold string

func (t *threshold) addFlag(cmd *cobra.Command) {
	*t = threshold(core.Warning)
	severities := []string{string(core.Error), string(core.Warning), string(core.Hint)}
	cmd.Flags().Var(&choice{(*string)(t), severities}, "fail-on", "exit with 1 on a finding of this severity or worse")
}

func (t *threshold) judge(r *core.Report) error {
	if slices.ContainsFunc(r.Diagnostics, func(d core.Diagnostic) bool { return d.Severity.AtLeast(core.Severity(*t)) }) {
		return errFindings
	}
	return nil
}
