package chart

import (
	"path"
	"slices"
	"strings"

	"throughline/core/internal/source"
)

const (
	ignoreFile = ".helmignore"
	// maxRules is there because each rule is tried on each file.
	maxRules = 1000
)

type ignoreRules []ignoreRule

type ignoreRule struct {
	pattern string
	// wholePath is false for a pattern that matches a name in any folder.
	wholePath, foldersOnly, negated bool
}

func parseIgnore(file *source.File) (ignoreRules, error) {
	rules := ignoreRules{{pattern: "templates/.?*", wholePath: true}}
	for line := 1; line <= file.LineCount(); line++ {
		at := file.LineContent(line)
		text := strings.TrimSpace(file.Slice(at))
		if text == "" || text[0] == '#' {
			continue
		}
		if len(rules) > maxRules {
			return nil, file.Errorf(at, "input/too-large", "%s has more than %d patterns.", ignoreFile, maxRules)
		}
		if strings.Contains(text, "**") {
			return nil, file.Errorf(at, "syntax/helmignore", "Helm does not allow ** here. A pattern with no slash already matches in every folder.")
		}
		if _, err := path.Match(text, "abc"); err != nil {
			return nil, file.Errorf(at, "syntax/helmignore", "This pattern has an unfinished [ ] or ends in a backslash.")
		}
		var rule ignoreRule
		text, rule.negated = strings.CutPrefix(text, "!")
		text, rule.foldersOnly = strings.CutSuffix(text, "/")
		rule.pattern, rule.wholePath = strings.TrimPrefix(text, "/"), strings.Contains(text, "/")
		rules = append(rules, rule)
	}
	return rules, nil
}

// ignores follows Helm and not git: a rule with ! ignores all that it does not match.
func (rules ignoreRules) ignores(name string, isFolder bool) bool {
	return slices.ContainsFunc(rules, func(rule ignoreRule) bool {
		subject := name
		if !rule.wholePath {
			subject = path.Base(name)
		}
		matches, _ := path.Match(rule.pattern, subject)
		return (matches && (isFolder || !rule.foldersOnly)) != rule.negated
	})
}
