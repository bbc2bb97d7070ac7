package secret

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"throughline/core/internal/manifest"
	"throughline/core/internal/pattern"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// People share broken files. This many faulty lines are set aside to read the rest.
const maxFaultyLines = 20

var (
	commentedLine  = pattern.Lazy(`^[ \t]*#+`)
	secretVariable = pattern.Lazy(`variable\s+"([\w-]+)"\s*\{([^{}]*?)\bdefault\s*=\s*"([^"\n]*)"([^{}]*)`)
	isSensitive    = pattern.Lazy(`\bsensitive\s*=\s*true`)
)

// findByStructure looks at keys in their context, which takes a parse.
func (f *finder) findByStructure() {
	for _, m := range secretVariable().FindAllStringSubmatchIndex(f.file.Text, -1) {
		if name := f.file.Text[m[2]:m[3]]; f.isSecretName(name) || isSensitive().MatchString(f.file.Text[m[0]:m[1]]) {
			f.add(source.Range{Start: m[6], End: m[7]}, name)
		}
	}
	if tree.LooksLikeJSON(f.file.Text) {
		if doc, err := tree.ParseJSON(f.file, tree.JSONSyntax{Comments: true, TrailingCommas: true, RawBreaks: true}); err == nil {
			f.visitDocument(doc)
			return
		}
	}
	masked := f.withoutActions()
	for _, part := range manifest.Split(string(masked)) {
		part.Start = f.file.LineRange(f.file.LineOf(part.Start)).Start
		f.visitYAML(masked, part)
	}
	f.visitComments(masked)
}

// withoutActions blanks an action that is alone on its line, and makes a word of any other.
func (f *finder) withoutActions() []byte {
	masked := []byte(f.file.Text)
	for _, action := range f.actions {
		filler := byte('x')
		if f.file.LineContent(f.file.LineOf(action.Start)).Start == action.Start && !strings.HasPrefix(f.file.Text[action.End:], ":") || strings.Contains(f.file.Slice(action), "indent ") {
			filler = ' '
		}
		fill(masked[action.Start:action.End], filler)
	}
	return masked
}

func fill(text []byte, filler byte) {
	for i, c := range text {
		if c == '\n' {
			filler = ' '
		} else {
			text[i] = filler
		}
	}
}

// visitComments reads each run of comment lines as the YAML that it may once have been.
func (f *finder) visitComments(masked []byte) {
	var run source.Range
	flush := func() {
		if text := string(masked[run.Start:run.End]); strings.Count(text, "\n") > 0 && (mentionsSecret().MatchString(text) || len(f.marked) > 0) {
			f.visitYAML(masked, run)
		}
	}
	for _, m := range matchLines(string(masked), commentedLine(), func(line string) bool { return strings.Contains(line, "#") }) {
		line := f.file.LineRange(f.file.LineOf(m[1]))
		if line.Start > run.End+2 {
			flush()
			run.Start = line.Start
		}
		fill(masked[m[0]:m[1]], ' ')
		run.End = line.End
	}
	flush()
}

var mentionsSecret = pattern.Lazy(`(?i)(value|data|pass\w*|secret|token|key):`)

// visitYAML parses a part of text, which has the file's offsets, blanking the lines that keep it from parsing.
func (f *finder) visitYAML(text []byte, part source.Range) {
	own := slices.Clone(text[part.Start:part.End])
	for range maxFaultyLines {
		file := &source.File{Text: string(own)}
		doc, err := tree.ParseAll(file)
		fault, _ := errors.AsType[*report.Diagnostic](err)
		if fault == nil {
			f.base = part.Start
			f.visitDocument(doc)
			f.base = 0
			return
		}
		line := file.LineRange(fault.At.Line)
		if strings.TrimSpace(file.Slice(line)) == "" {
			return
		}
		fill(own[line.Start:line.End], ' ')
	}
}

func (f *finder) visitDocument(doc *tree.Document) {
	f.visit(doc.Root, "")
	for _, duplicate := range doc.Duplicates {
		f.visit(&tree.Node{Kind: tree.Map, Entries: []tree.Entry{duplicate.Lost}}, "")
		// In a template, each branch of an `if` has its own.
		if doc.Root.TextAt("kind") == "Secret" && (tree.Within(duplicate.Pointer, "/data") || tree.Within(duplicate.Pointer, "/stringData")) {
			f.addAll(duplicate.Lost.Value, "a Secret's data")
		}
	}
}

// Keys that give a parameter's or an environment variable's value.
var valueKeys = []string{"value", "Value", "default", "Default", "defaultValue", "ParameterValue"}

// visit looks under a node. name is the key above it.
func (f *finder) visit(node *tree.Node, name string) {
	label := cmp.Or(node.TextAt("name"), node.TextAt("Name"), node.TextAt("ParameterKey"), name)
	kind := strings.ToLower(node.TextAt("type"))
	isHidden := node.TextAt("NoEcho") == "true" || node.TextAt("hidden") == "true" || kind == "securestring" || kind == "secureobject"
	for _, entry := range node.Entries {
		switch child := entry.Value; {
		case node.Kind == tree.List:
			f.visit(child, "")
		case (entry.Key == "data" || entry.Key == "stringData") && node.TextAt("kind") == "Secret":
			f.addAll(child, "a Secret's data")
		case slices.Contains(valueKeys, entry.Key) && (isHidden || f.isSecretName(label)) && (child.IsScalar() || kind == "secureobject"):
			f.addAll(child, label)
		case strings.Contains(entry.Key, " ") || !f.isSecretName(entry.Key) || f.isReference(node, name, entry.Key):
			f.visit(child, entry.Key)
		case child.Kind == tree.Map && !slices.Contains(f.marked, entry.Key) && !strings.HasSuffix(strings.ToLower(entry.Key), "passwords"):
			f.visit(child, entry.Key)
		case child.Kind == tree.List && len(child.Entries) > 0 && !child.Entries[0].Value.IsScalar():
			f.visit(child, entry.Key)
		default:
			f.addAll(child, entry.Key)
		}
	}
}

// isReference reports whether a key such as secretKey stands beside, or under, the name of a Secret that it points into.
func (f *finder) isReference(holder *tree.Node, holderName, key string) bool {
	isRef := strings.HasSuffix(strings.ToLower(holderName), "secretkeys") || strings.HasSuffix(key, "Key") && (strings.HasPrefix(holderName, "existing") || holder.Entry("secretName") != nil || holder.Entry("remoteRef") != nil)
	if entry := holder.Entry(key); isRef {
		f.references = append(f.references, f.base+entry.KeyRange.Start)
	}
	return isRef
}

func (f *finder) addAll(node *tree.Node, why string) {
	r := source.Range{Start: f.base + node.Start, End: f.base + node.End}
	switch {
	case !node.IsScalar():
		for _, entry := range node.Entries {
			f.addAll(entry.Value, why)
		}
	case node.Tag != "" || node.Kind == tree.Null || node.Kind == tree.Bool:
	case node.Style == tree.Quoted:
		f.add(source.Range{Start: r.Start + 1, End: r.End - 1}, why)
	case node.Style == tree.Block:
		f.add(source.Range{Start: min(f.file.LineContent(f.file.LineOf(r.Start)+1).Start, r.End), End: r.End}, why)
	default:
		f.add(r, why)
	}
}
