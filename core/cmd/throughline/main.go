// Command throughline renders Helm charts and cluster configs, and checks and fixes their values.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
)

const (
	exitFindings = 1
	exitUsage    = 2
)

// errFindings ends a command whose output already says what is wrong.
var errFindings = errors.New("findings")

func main() {
	// A run is short, so memory is collected only once there is a lot of it.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1)
		debug.SetMemoryLimit(512 << 20)
	}
	root := &cobra.Command{
		Use:   "throughline",
		Short: "Render a chart or a cluster config, and find ignored fields, length limits and type drift",
		Long: `Render a chart or a cluster config, and find ignored fields, length limits and type drift.

PATH is a config, a manifest, a chart folder, a chart .tgz, or - for stdin.
The exit code is 0 for no findings, 1 for findings, and 2 for wrong usage or an unreadable path.`,
		Example:       "  throughline check ./chart -f values.yaml\n  throughline render cluster.yaml --out manifests",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(renderCommand(), checkCommand(), fixCommand(), shareCommand(), explainCommand())
	switch err := root.Execute(); {
	case errors.Is(err, errFindings):
		os.Exit(exitFindings)
	case err != nil:
		fmt.Fprintln(os.Stderr, "throughline:", err)
		os.Exit(exitUsage)
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
