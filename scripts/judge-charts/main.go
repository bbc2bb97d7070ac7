// Command judge-charts lets real Helm judge the engine over a folder of charts.
//
//	judge-charts parity|ignored|typos|spans|findings|speed FOLDER [CHART...]
package main

import (
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
)

// judge looks at one chart at a time, and then gives its verdict on all of them.
type judge interface {
	look(c *subject) error
	verdict() (summary string, passed bool)
}

func main() {
	judges := map[string]judge{"parity": &parity{}, "ignored": &ignored{}, "typos": &typos{}, "spans": &spans{}, "findings": &findings{}, "speed": &speed{}}
	if len(os.Args) < 3 || judges[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: judge-charts parity|ignored|typos|spans|findings|speed FOLDER [CHART...]")
		os.Exit(2)
	}
	// Helm warns of every table that it skips.
	slog.SetDefault(slog.New(slog.DiscardHandler))
	log.SetOutput(io.Discard)

	j, only := judges[os.Args[1]], os.Args[3:]
	found, _ := filepath.Glob(filepath.Join(os.Args[2], "*", "Chart.yaml"))
	looked := 0
	for _, file := range found {
		dir := filepath.Dir(file)
		if len(only) > 0 && !slices.Contains(only, filepath.Base(dir)) {
			continue
		}
		if err := j.look(newSubject(dir)); err != nil {
			fmt.Printf("%s: skipped: %.200v\n", filepath.Base(dir), err)
		} else {
			looked++
		}
	}
	summary, passed := j.verdict()
	fmt.Printf("%d charts: %s\n", looked, summary)
	if !passed || looked == 0 {
		os.Exit(1)
	}
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
