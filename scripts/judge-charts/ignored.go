package main

import (
	"fmt"
	"slices"
	"strings"

	"throughline/core"
)

// ignored changes one default at a time, and lets Helm say whether the output changed.
type ignored struct{ values, noEffect, reported, falseClaims, switchedOff, named int }

var noEffectCodes = []string{"ignored/unknown", "ignored/misplaced", "ignored/switched-off", "ignored/unread"}

func (j *ignored) look(s *subject) error {
	h, err := newHelm(s.dir)
	if err != nil {
		return err
	}
	leaves, err := s.leaves()
	if err != nil {
		return err
	}
	var plain [2]string
	for i := range plain {
		if plain[i], err = h.render(map[string]any{}, i == 1); err != nil {
			return err
		}
	}
	for _, l := range leaves {
		changes := func(v any, upgrade int) bool {
			text, err := h.render(l.set(v), upgrade == 1)
			return err != nil || text != plain[upgrade]
		}
		others := l.others()
		hasEffect := slices.ContainsFunc(others, func(v any) bool { return changes(v, 0) }) || changes(others[0], 1)
		if _, err := s.first(l.set(others[0])); err != nil {
			return err
		}
		claim := claimOn(s.engine.Finish(), l.pointer())
		j.count(s.name+" "+l.pointer(), hasEffect, claim)
	}
	return nil
}

func (j *ignored) count(name string, hasEffect bool, claim *core.Diagnostic) {
	j.values++
	switch {
	case hasEffect && claim != nil:
		j.falseClaims++
		fmt.Printf("%s: FALSE CLAIM: %s\n", name, claim.Message)
	case hasEffect:
	case claim == nil:
		j.noEffect++
		fmt.Printf("%s: missed\n", name)
	default:
		j.noEffect++
		j.reported++
		if claim.Code != "ignored/switched-off" {
			fmt.Printf("%s: %s\n", name, claim.Code)
		} else if j.switchedOff++; len(claim.Related) > 0 {
			j.named++
		} else {
			fmt.Printf("%s: no switch named\n", name)
		}
	}
}

func claimOn(r *core.Report, pointer string) *core.Diagnostic {
	for _, d := range r.Diagnostics {
		if slices.Contains(noEffectCodes, d.Code) && d.At.File == valuesFile && strings.HasPrefix(pointer+"/", d.Pointer+"/") {
			return &d
		}
	}
	return nil
}

func (j *ignored) verdict() (string, bool) {
	recall := percent(j.reported, j.noEffect)
	return fmt.Sprintf("%d values, %d false claims; %d of %d with no effect are reported (%.1f%%); %d of %d that are switched off have their switch named",
		j.values, j.falseClaims, j.reported, j.noEffect, recall, j.named, j.switchedOff), j.falseClaims == 0 && recall >= 95
}
