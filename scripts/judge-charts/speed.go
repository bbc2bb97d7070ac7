package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"sigs.k8s.io/yaml"

	"throughline/core"
)

// speed times the throughline and helm programs on PATH, turn about, and then the search for ignored values in process.
type speed struct{ check, search []ratio }

type ratio struct {
	chart string
	times float64
}

const (
	rounds    = 5
	usualKeys = 12
	manyKeys  = 100
)

func (j *speed) look(s *subject) error {
	h, err := newHelm(s.dir)
	if err != nil {
		return err
	}
	leaves, err := s.leaves()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "throughline-speed")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	file := filepath.Join(dir, "values.yaml")

	write := func(chosen []leaf) error {
		text, err := yaml.Marshal(changed(chosen))
		return errors.Join(err, os.WriteFile(file, text, 0o600))
	}
	accepted := func(l leaf) bool {
		report, err := s.first(changed([]leaf{l}))
		return err == nil && report.Rendered
	}
	if err := write(spread(leaves, usualKeys, accepted)); err != nil {
		return err
	}
	var ours, peer []time.Duration
	for range rounds {
		start := time.Now()
		if err := exec.Command("helm", "template", s.dir, "-f", file).Run(); err != nil {
			return err
		}
		peer, start = append(peer, time.Since(start)), time.Now()
		check := exec.Command("throughline", "check", s.dir, "-f", file)
		if err := check.Run(); err != nil && check.ProcessState.ExitCode() != 1 {
			return err
		}
		ours = append(ours, time.Since(start))
	}
	j.check = append(j.check, ratio{s.name, float64(middle(peer)) / float64(middle(ours))})
	fmt.Printf("%-44s helm %4d ms, check %4d ms\n", s.name, middle(peer).Milliseconds(), middle(ours).Milliseconds())

	chosen := spread(leaves, manyKeys, accepted)
	if len(chosen) < manyKeys {
		return nil
	}
	return errors.Join(write(chosen), j.timeSearch(s, h, chosen, file))
}

// timeSearch gives Helm its chart already loaded. Our engine starts cold, and stops once it has said which values are ignored.
func (j *speed) timeSearch(s *subject, h *helm, chosen []leaf, file string) error {
	start := time.Now()
	for i := range chosen {
		_, _ = h.render(changed(slices.Delete(slices.Clone(chosen), i, i+1)), false) // A refusal is an answer too.
	}
	peer := time.Since(start)
	var ours []time.Duration
	for range rounds {
		start = time.Now()
		if _, err := core.NewEngine(s).Analyze(core.Options{Path: s.dir, Values: []string{file}}); err != nil {
			return err
		}
		ours = append(ours, time.Since(start))
	}
	j.search = append(j.search, ratio{s.name, float64(peer) / float64(middle(ours))})
	return nil
}

// spread picks up to n leaves from all over the defaults.
func spread(leaves []leaf, n int, accepted func(leaf) bool) []leaf {
	var chosen []leaf
	for i := 0; i < len(leaves) && len(chosen) < n; i += max(len(leaves)*4/5/n, 1) {
		if accepted(leaves[i]) {
			chosen = append(chosen, leaves[i])
		}
	}
	return chosen
}

// changed gives each leaf another value.
func changed(leaves []leaf) map[string]any {
	var merge func(into, from map[string]any)
	merge = func(into, from map[string]any) {
		for key := range from {
			inner, isMap := from[key].(map[string]any)
			if known, ok := into[key].(map[string]any); ok && isMap {
				merge(known, inner)
			} else {
				into[key] = from[key]
			}
		}
	}
	values := map[string]any{}
	for _, l := range leaves {
		merge(values, l.set(l.others()[0]))
	}
	return values
}

func middle(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func (j *speed) verdict() (string, bool) {
	describe := func(ratios []ratio) string {
		if len(ratios) == 0 {
			return "no chart"
		}
		slices.SortFunc(ratios, func(a, b ratio) int { return cmp.Compare(a.times, b.times) })
		return fmt.Sprintf("%.1fx at the median of %d, and %.1fx at worst (%s)", ratios[len(ratios)/2].times, len(ratios), ratios[0].times, ratios[0].chart)
	}
	return fmt.Sprintf("check against helm template: %s; finding the ignored among %d keys against one render a key: %s", describe(j.check), manyKeys, describe(j.search)), true
}
