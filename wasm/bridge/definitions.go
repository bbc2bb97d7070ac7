package bridge

import (
	"bytes"
	"regexp"
	"slices"

	"throughline/core"
)

const definitionKind = "CustomResourceDefinition"

var kindKey = regexp.MustCompile(`\bkind["']?\s*:\s*["']?$`)

func holdsDefinitions(data []byte) bool {
	for {
		before, after, found := bytes.Cut(data, []byte(definitionKind))
		if !found || kindKey.Match(before[max(0, len(before)-32):]) {
			return found
		}
		data = after
	}
}

// withDefinitions takes note of the files just written, and gives the engine
// each file with CustomResourceDefinitions that is no other part of the input.
func (s *Session) withDefinitions(options core.Options, written []file) core.Options {
	for _, f := range written {
		s.definitions = slices.DeleteFunc(s.definitions, func(path string) bool { return path == f.path })
		if holdsDefinitions(f.data) {
			s.definitions = append(s.definitions, f.path)
		}
	}
	options.CRDs = slices.Clone(options.CRDs)
	for _, path := range s.definitions {
		if !isWithin(path, options.Path) && !slices.Contains(options.Values, path) {
			options.CRDs = append(options.CRDs, path)
		}
	}
	slices.Sort(options.CRDs)
	return options
}
