package tree

import (
	"regexp"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

var libraryError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

// plainWords says what each of the library's messages means for the writer.
var plainWords = []struct{ library, plain string }{
	{"did not find expected key", "This line's indent matches no block above it, or text follows a closing quote."},
	{"did not find expected '-' indicator", "This line is among a list's items, but has no dash or another indent."},
	{"mapping values are not allowed", "A key cannot start here. Check this line's indent, and quote a value that has `: ` in it."},
	{"block sequence entries are not allowed", "A list cannot start on its key's line. Put the dash on the next line, or quote the value."},
	{"could not find expected ':'", "This line is neither `key: value` nor part of the value above. A key needs a colon and then a space."},
	{"found unexpected end of stream", "A quote opened here is never closed."},
	{"found unexpected document indicator", "A quote opened here is never closed."},
	{"did not find expected ',' or ']'", "A [ is not closed, or a comma is missing inside it."},
	{"did not find expected ',' or '}'", "A { is not closed, or a comma is missing inside it."},
	{"did not find expected node content", "A value is missing here, or a bracket is not closed."},
	{"found character that cannot start any token", "A bare value cannot start with @, % or `. Quote it."},
	{"found unknown escape character", `A backslash in double quotes starts an escape. Write \\, or use single quotes.`},
	{"did not find expected alphabetic or numeric character", "* and & start an alias or an anchor. Quote a value that begins with one."},
	{"control characters are not allowed", "This line has a control character, which YAML does not allow."},
	{"UTF-8", "This line is not UTF-8. Save the file as UTF-8."},
}

func syntaxError(file *source.File, within source.Range, err error) *report.Diagnostic {
	parts := libraryError.FindStringSubmatch(err.Error())
	reported, _ := strconv.Atoi(parts[1])
	problem := parts[2]
	if strings.Contains(problem, "exceeded max depth") {
		return file.Errorf(file.LineContent(file.LineOf(within.Start)+max(reported-1, 0)), "input/too-deep",
			"Maps and lists nest more than %d levels deep here.", MaxDepth)
	}
	line := faultyLine(file, within, err, reported)
	at := file.LineContent(line)
	if strings.Contains(file.Text[file.LineRange(line).Start:at.Start], "\t") {
		return file.Errorf(at, "syntax/yaml", "This line is indented with a tab. YAML indents with spaces only.")
	}
	for _, words := range plainWords {
		if strings.Contains(problem, words.library) {
			return file.Errorf(at, "syntax/yaml", "%s", words.plain)
		}
	}
	return file.Errorf(at, "syntax/yaml", "This is not valid YAML: %s.", problem)
}

// faultyLine finds the shortest run of leading lines that fails the same way.
// The library's own line is often that of the enclosing block, but never later than the fault.
func faultyLine(file *source.File, within source.Range, err error, reported int) int {
	first := file.LineOf(within.Start) + max(reported-2, 0)
	last := file.LineOf(max(within.End-1, within.Start))
	problem := func(err error) string { return libraryError.FindStringSubmatch(err.Error())[2] }
	// An open quote fails at the end of any run that cuts a string, so its line must match too.
	exact := strings.Contains(err.Error(), "found unexpected")
	found := sort.Search(max(last-first, 0), func(i int) bool {
		end := min(file.LineRange(first+i).End, within.End)
		again := yaml.Unmarshal([]byte(file.Text[within.Start:max(end, within.Start)]+"\n"), new(yaml.Node))
		return again != nil && (again.Error() == err.Error() || (!exact || reported == file.LineOf(within.End)-file.LineOf(within.Start)+1) && problem(again) == problem(err))
	})
	return min(first+found, last)
}
