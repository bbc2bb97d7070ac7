package main

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"throughline/core"
)

type object = map[string]any

// writeSARIF prints a SARIF 2.1.0 log.
func writeSARIF(w io.Writer, r *core.Report) error {
	levels := map[core.Severity]string{core.Error: "error", core.Warning: "warning", core.Hint: "note"}
	rules, results, ruleIndex := []object{}, []object{}, map[string]int{}
	for _, d := range r.Diagnostics {
		if _, known := ruleIndex[d.Code]; !known {
			ruleIndex[d.Code] = len(rules)
			rules = append(rules, object{"id": d.Code, "fullDescription": object{"text": codeNamed(d.Code).Doc}})
		}
		related := []object{}
		for i, other := range d.Related {
			// A place in the output is in no file that a viewer could open.
			if !other.Output {
				related = append(related, object{"id": i, "message": sarifMessage(other.Message), "physicalLocation": sarifLocation(other.At)})
			}
		}
		results = append(results, object{
			"ruleId":           d.Code,
			"ruleIndex":        ruleIndex[d.Code],
			"level":            levels[d.Severity],
			"message":          sarifMessage(d.Message),
			"locations":        []object{{"physicalLocation": sarifLocation(d.At)}},
			"relatedLocations": related,
		})
	}
	return writeJSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "Throughline", "version": version(), "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

// sarifMessage keeps a user's text from reading as one of SARIF's [text](target) links.
func sarifMessage(text string) object {
	return object{"text": strings.ReplaceAll(text, "](", "] (")}
}

func sarifLocation(at core.Location) object {
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(at.File))}
	if filepath.IsAbs(at.File) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return object{
		"artifactLocation": object{"uri": uri.String()},
		"region":           object{"startLine": at.Line, "startColumn": at.Column, "endLine": at.EndLine, "endColumn": at.EndColumn},
	}
}
