package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"throughline/core"
)

// typos plants one slip in each key of four letters or more: a letter dropped, doubled or changed, or two swapped.
type typos struct{ planted, right int }

func (j *typos) look(s *subject) error {
	leaves, err := s.leaves()
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, l := range leaves {
		key := l.path[len(l.path)-1]
		if len(key) < 4 {
			continue
		}
		i := random.IntN(len(key) - 1)
		slip := [...]string{key[:i] + key[i+1:], key[:i+1] + key[i:], key[:i] + "q" + key[i+1:], key[:i] + key[i+1:i+2] + key[i:i+1] + key[i+2:]}[random.IntN(4)]
		wrong := leaf{path: append(slices.Clone(l.path[:len(l.path)-1]), slip)}
		if slices.ContainsFunc(leaves, func(other leaf) bool { return slices.Equal(other.path, wrong.path) }) {
			continue
		}
		if _, err := s.first(wrong.set("zq7planted")); err != nil {
			return err
		}
		report := s.engine.Finish()
		named := slices.ContainsFunc(report.Diagnostics, func(d core.Diagnostic) bool {
			return d.Pointer == wrong.pointer() && strings.Contains(d.Message, "mean "+key+"?")
		})
		// A key of the user's own choice, such as a label, is no typo.
		if !named && strings.Contains(allText(report), "zq7planted") {
			continue
		}
		if j.planted++; named {
			j.right++
		} else {
			fmt.Printf("%s %s: not put right\n", s.name, wrong.pointer())
		}
	}
	return nil
}

func (j *typos) verdict() (string, bool) {
	rate := percent(j.right, j.planted)
	return fmt.Sprintf("%d of %d typos get the right key (%.1f%%)", j.right, j.planted, rate), rate >= 95
}
