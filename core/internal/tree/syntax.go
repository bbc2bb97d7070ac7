package tree

import (
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"throughline/core/internal/pattern"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

const (
	missingColon   = "This line is neither `key: value` nor part of the value above. A key needs a colon and then a space."
	strayBackslash = `A backslash in double quotes starts an escape. Write \\, or use single quotes.`
	// maxOpenings bounds how often the text is parsed again to find a lone quote.
	maxOpenings = 16
	// maxProbed bounds the items of a text that is parsed again and again to find its fault.
	maxProbed = 60_000
)

var libraryError = pattern.Lazy(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

// plainWords says what each of the library's messages means for the writer.
var plainWords = []struct{ library, plain string }{
	{"did not find expected key", "This line's indent matches no block above it, or text follows a closing quote."},
	{"did not find expected '-' indicator", "This line is among a list's items, but has no dash or another indent."},
	{"mapping values are not allowed", "A key cannot start here. Check this line's indent, and quote a value that has `: ` in it."},
	{"block sequence entries are not allowed", "A list cannot start on its key's line. Put the dash on the next line, or quote the value."},
	{"could not find expected ':'", missingColon},
	{"unknown anchor", "No anchor above has this alias's name. Quote a value that begins with *."},
	{"did not find expected ',' or ']'", "A [ is not closed, or a comma is missing inside it."},
	{"did not find expected ',' or '}'", "A { is not closed, or a comma is missing inside it."},
	{"did not find expected node content", "A value is missing here, or a bracket is not closed."},
	{"found character that cannot start any token", "A bare value cannot start with @, % or `. Quote it."},
	{"found unknown escape character", strayBackslash},
	{"did not find expected hexdecimal number", strayBackslash},
	{"did not find expected alphabetic or numeric character", "* and & start an alias or an anchor. Quote a value that begins with one."},
	{"control characters are not allowed", "This line has a control character, which YAML does not allow."},
}

func syntaxError(file *source.File, within source.Range, err error) *report.Diagnostic {
	if fault := encodingError(file, within); fault != nil {
		return fault
	}
	reported, problem := splitError(err)
	if strings.Contains(problem, "exceeded max depth") {
		return file.Errorf(file.LineContent(file.LineOf(within.Start)+max(reported-1, 0)), "input/too-deep",
			"Maps and lists nest more than %d levels deep here.", MaxDepth)
	}
	if hasMoreItems(file.Slice(within), maxProbed) {
		at := file.LineContent(lastLineRead(file, within))
		fault := inPlainWords(file, at, problem)
		fault.Message += " In a file this large, the fault may be some lines further up."
		return fault
	}
	if line, open := openQuote(file, within); open {
		return file.Errorf(file.LineContent(firstOpening(file, within.Start, line)), "syntax/yaml", "A quote opened here is never closed.")
	}
	line := faultyLine(file, within, problem, reported)
	if opening := firstOpening(file, within.Start, line); opening < line && !strings.Contains(problem, "escape") && !strings.Contains(problem, "hexdecimal") {
		return file.Errorf(file.LineContent(opening), "syntax/yaml", "A quote opened here runs on to line %d, which is then not valid YAML. Is its closing quote missing?", line)
	}
	at := file.LineContent(line)
	if strings.HasPrefix(file.Slice(at), "```") {
		return file.Errorf(at, "syntax/yaml", "This line is a Markdown code fence, copied along with the text. Delete the fences.")
	}
	if strings.Contains(file.Text[file.LineRange(line).Start:at.Start], "\t") {
		return file.Errorf(at, "syntax/yaml", "This line is indented with a tab. YAML indents with spaces only.")
	}
	if fault := faultAbove(file, within, line); fault != nil {
		return fault
	}
	return inPlainWords(file, at, problem)
}

func inPlainWords(file *source.File, at source.Range, problem string) *report.Diagnostic {
	for _, words := range plainWords {
		if strings.Contains(problem, words.library) {
			return file.Errorf(at, "syntax/yaml", "%s", words.plain)
		}
	}
	return file.Errorf(at, "syntax/yaml", "This is not valid YAML: %s.", problem)
}

// splitError returns the library's line, or 0, and its message, which is empty for no error.
func splitError(err error) (line int, problem string) {
	if err == nil {
		return 0, ""
	}
	parts := libraryError().FindStringSubmatch(err.Error())
	line, _ = strconv.Atoi(parts[1])
	return line, parts[2]
}

// openQuote finds the line of a quote that is still open where the text ends.
func openQuote(file *source.File, within source.Range) (line int, open bool) {
	// The library names the quote's line, unless that is the first.
	line, problem := splitError(LibraryError("\n" + file.Slice(within)))
	return file.LineOf(within.Start) + line - 2, problem == "found unexpected end of stream" || problem == "found unexpected document indicator"
}

// firstOpening goes back from line for as long as a quote is open where the line
// starts: after a lone quote, each "" closes one string and opens the next.
func firstOpening(file *source.File, start, line int) int {
	for range maxOpenings {
		opening, open := openQuote(file, source.Range{Start: start, End: max(file.LineRange(line).Start, start)})
		if !open {
			break
		}
		line = opening
	}
	return line
}

// faultAbove blames a block's first line when that is the odd one out, which shows only on the next.
func faultAbove(file *source.File, within source.Range, line int) *report.Diagnostic {
	above, first := line-1, file.LineOf(within.Start)
	for above >= first && (file.LineContent(above).Len() == 0 || file.Text[file.LineContent(above).Start] == '#') {
		above--
	}
	if above < first {
		return nil
	}
	indent := func(line int) int { return file.LineContent(line).Start - file.LineRange(line).Start }
	at := file.LineContent(above)
	mends := func(start int, text string) bool {
		return start >= within.Start && LibraryError(file.Text[within.Start:start]+text+file.Text[at.End:within.End]) == nil
	}
	switch extra := indent(above) - indent(line); {
	case extra > 0 && indent(line)%2 == 0 && mends(at.Start-extra, file.Slice(at)):
		return file.Errorf(at, "syntax/yaml", "This line is indented further than line %d, which is in the same block.", line)
	case extra == 0 && !strings.Contains(file.Slice(at)+" ", ": ") && file.Text[at.Start] != '-' && file.Text[at.End-1] != ',' && mends(at.Start, "key: value"):
		return file.Errorf(at, "syntax/yaml", "%s", missingColon)
	}
	return nil
}

// faultyLine finds the shortest run of leading lines that fails the same way.
// The library's own line is often that of the enclosing block, but never later than the fault.
func faultyLine(file *source.File, within source.Range, problem string, reported int) int {
	first := file.LineOf(within.Start) + max(reported-2, 0)
	last := lastLineRead(file, within)
	fails := func(line int) bool {
		end := min(file.LineRange(line).End, within.End)
		_, again := splitError(LibraryError(file.Text[within.Start:max(end, within.Start)] + "\n"))
		return again == problem
	}
	// The library reads only a little past the fault, so a few tries from there find it.
	for step := 1; last-step > first; step *= 2 {
		if !fails(last - step) {
			first = last - step + 1
			break
		}
		last -= step
	}
	found := sort.Search(max(last-first, 0), func(i int) bool { return fails(first + i) })
	return min(first+found, last)
}

func encodingError(file *source.File, within source.Range) *report.Diagnostic {
	for i, r := range file.Slice(within) {
		switch at := within.Start + i; {
		case r == 0 && strings.Count(file.Text, "\x00")*3 > len(file.Text):
			return file.Errorf(source.Range{}, "input/encoding", "This looks like UTF-16 with no byte order mark. Save the file as UTF-8.")
		case r == utf8.RuneError && !strings.HasPrefix(file.Text[at:], "\uFFFD"):
			return file.Errorf(source.Range{Start: at, End: at + 1}, "syntax/yaml", "This line is not UTF-8. Save the file as UTF-8.")
		}
	}
	return nil
}
