package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"throughline/core"
)

// localPlayground is where `make run` serves the page.
const localPlayground = "http://127.0.0.1:8000/"

func shareCommand() *cobra.Command {
	var base, chartURL string
	var noChart bool
	cmd := &cobra.Command{Use: "share PATH", Short: "Print a playground link that holds the files, with secrets replaced"}
	cmd.Flags().StringVar(&base, "base", localPlayground, "the playground's `URL`")
	cmd.Flags().BoolVar(&noChart, "no-chart", false, "leave the chart's own files out")
	cmd.Flags().StringVar(&chartURL, "chart-url", "", "name the chart by this `URL`; PATH must be the .tgz that it serves")
	return inputCommand(cmd, func(cmd *cobra.Command, files *workspace, o core.Options) error {
		shared, err := core.Gather(files, o, !noChart && chartURL == "")
		if err != nil {
			return err
		}
		if chartURL != "" {
			archive, err := fs.ReadFile(files, o.Path)
			if err != nil || shared.Chart == nil {
				return errors.New("--chart-url needs PATH to be the chart's .tgz, to take its digest")
			}
			shared.Chart.URL, shared.Chart.Digest = chartURL, fmt.Sprintf("sha256:%x", sha256.Sum256(archive))
		}
		shared, secrets := shared.WithoutSecrets()
		fragment, err := shared.Link()
		if err != nil {
			return err
		}
		var log strings.Builder
		for _, secret := range secrets {
			fmt.Fprintf(&log, "%s:%d replaced %s\n", printable(secret.Places[0].File), secret.Places[0].Line, printable(secret.Why))
		}
		if _, err := io.WriteString(cmd.ErrOrStderr(), log.String()); err != nil {
			return err
		}
		page, _, _ := strings.Cut(base, "#")
		_, err = fmt.Fprintln(cmd.OutOrStdout(), page+fragment)
		return err
	})
}
