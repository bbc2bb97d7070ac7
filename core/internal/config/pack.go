package config

import (
	"strings"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// ParseForPack reads a pack's config, which is YAML, or JSON with comments and
// trailing commas. With known set, keys take the spelling that it gives for their map.
func ParseForPack(file *source.File, known func(path []string) []string) (*Layer, error) {
	doc, err := parseEither(file)
	if err != nil {
		return nil, err
	}
	if known != nil {
		doc.Respell(known)
	}
	return &Layer{Doc: doc, Values: value.FromDocument(doc)}, nil
}

func parseEither(file *source.File) (*tree.Document, error) {
	if !tree.LooksLikeJSON(file.Text) {
		return tree.ParseValues(file)
	}
	doc, notJSON := tree.ParseJSON(file, tree.JSONSyntax{Comments: true, TrailingCommas: true})
	if notJSON == nil && doc.Root.Kind == tree.Map || notJSON != nil && strings.HasSuffix(strings.ToLower(file.Path), ".json") {
		return doc, notJSON
	}
	// YAML may start with a brace too.
	doc, err := tree.ParseValues(file)
	if err != nil && notJSON != nil {
		return nil, notJSON
	}
	return doc, err
}
