package main

import (
	"errors"
	"fmt"
	"os/exec"
	"reflect"
	"strings"
	"time"

	"sigs.k8s.io/yaml"

	"throughline/core"
)

// parity compares the output with that of the helm program on PATH.
type parity struct{ sameBytes, sameDocuments, bothRefuse, different int }

func (p *parity) look(s *subject) error {
	for _, files := range s.valueSets() {
		args := []string{"template", s.dir}
		for _, file := range files {
			args = append(args, "-f", file)
		}
		want, helmErr := exec.Command("helm", args...).Output()
		if _, refused := errors.AsType[*exec.ExitError](helmErr); helmErr != nil && !refused {
			return helmErr
		}
		report, err := s.engine.Analyze(core.Options{Path: s.dir, Values: files})
		if err != nil {
			return err
		}
		got := core.Manifests(report)
		switch {
		case helmErr != nil && !report.Rendered:
			p.bothRefuse++
		case helmErr != nil || !report.Rendered:
			p.different++
			fmt.Printf("%s %v: Helm's error is %v; ours are %.300s\n", s.name, files, helmErr, fmt.Sprint(report.Diagnostics))
		case got == string(want):
			p.sameBytes++
		default:
			// What differs between two runs of Helm is random.
			time.Sleep(time.Second)
			again, _ := exec.Command("helm", args...).Output()
			if where := difference(documents(got), documents(string(want)), documents(string(again))); where != "" {
				p.different++
				fmt.Printf("%s %v: differs at %s\n", s.name, files, where)
			} else {
				p.sameDocuments++
			}
		}
	}
	return nil
}

func (p *parity) verdict() (string, bool) {
	return fmt.Sprintf("%d renders equal Helm's byte for byte, %d apart from random values, %d are refused by both, %d differ",
		p.sameBytes, p.sameDocuments, p.bothRefuse, p.different), p.different == 0
}

func documents(text string) any {
	var all []any
	for part := range strings.SplitSeq("\n"+text, "\n---\n") {
		var doc any
		if err := yaml.Unmarshal([]byte(part), &doc); err != nil {
			doc = part
		}
		all = append(all, doc)
	}
	return all
}

// difference returns where got differs from want, leaving out what differs in again.
func difference(got, want, again any) string {
	switch want := want.(type) {
	case map[string]any:
		gotMap, _ := got.(map[string]any)
		againMap, _ := again.(map[string]any)
		if len(gotMap) != len(want) {
			return " (the keys)"
		}
		for key := range want {
			if where := difference(gotMap[key], want[key], againMap[key]); where != "" {
				return "/" + key + where
			}
		}
	case []any:
		gotList, _ := got.([]any)
		againList, _ := again.([]any)
		if len(gotList) != len(want) || len(againList) != len(want) {
			return " (the length)"
		}
		for i := range want {
			if where := difference(gotList[i], want[i], againList[i]); where != "" {
				return fmt.Sprintf("/%d%s", i, where)
			}
		}
	default:
		if !reflect.DeepEqual(got, want) && reflect.DeepEqual(want, again) {
			return fmt.Sprintf(": %.100v, not %.100v", got, want)
		}
	}
	return ""
}
