// Package secret finds literal secrets in any text, and makes stand-ins that behave like them.
package secret

import (
	"regexp"
	"slices"
	"strings"

	"throughline/core/internal/pattern"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Match is the text of one secret, without quotes.
type Match struct {
	source.Range
	// Why names the key, or the kind of secret.
	Why string
}

type finder struct {
	file *source.File
	// marked are more names of secrets, from schemas.
	marked  []string
	actions []source.Range
	matches []Match
	// base is where the document being visited starts, and references where its keys start that only name a secret.
	base       int
	references []int
}

// Find returns a file's secrets, in order and apart from each other.
func Find(file *source.File, marked []string) []Match {
	f := finder{file: file, marked: marked}
	for _, action := range templateAction().FindAllStringIndex(file.Text, -1) {
		f.actions = append(f.actions, source.Range{Start: action[0], End: action[1]})
	}
	f.findByStructure()
	f.findAssignments()
	f.findByShape()
	return Apart(f.matches)
}

// Apart sorts matches, and joins those that overlap.
func Apart(matches []Match) []Match {
	slices.SortStableFunc(matches, func(a, b Match) int { return a.Start - b.Start })
	var apart []Match
	for _, m := range matches {
		if last := len(apart) - 1; last >= 0 && m.Start < apart[last].End {
			apart[last].End = max(apart[last].End, m.End)
		} else {
			apart = append(apart, m)
		}
	}
	return apart
}

var (
	templateAction = pattern.Lazy(`(?s)\{\{.*?\}\}`)
	// A reference to a secret: a variable, an ARM expression, a placeholder, a path or a pointer into a vault.
	reference = pattern.Lazy(`^(\\?\$\{.*\}|\\?\$\(.*\)?|\\?\$[A-Z_][A-Z0-9_]*|\$[a-z_]+|\[\w+\(.*\)\]|%[a-z]|<[\w -]+>|/(etc|run|var|opt|mnt|subscriptions)/[\w./-]+|(vault|arn|ref\+\w+):\S+)$`)
)

func (f *finder) isSecretName(name string) bool {
	return isSecretName(name) || slices.ContainsFunc(f.marked, func(marked string) bool { return strings.EqualFold(marked, name) })
}

// add takes r, unless it is no literal. One line at a time, what has a template action on it is left as it is.
func (f *finder) add(r source.Range, why string) {
	text := f.file.Slice(r)
	if strings.TrimSpace(text) == "" || reference().MatchString(text) {
		return
	}
	first, _ := slices.BinarySearchFunc(f.actions, r.Start, func(action source.Range, start int) int { return action.End - 1 - start })
	if first == len(f.actions) || f.actions[first].Start >= r.End {
		f.matches = append(f.matches, Match{r, why})
	} else if middle := strings.IndexByte(text[len(text)/2:], '\n'); middle >= 0 || strings.Contains(text, "\n") {
		if middle += len(text) / 2; text[max(middle, 0)] != '\n' {
			middle = strings.IndexByte(text, '\n')
		}
		f.add(source.Range{Start: r.Start, End: r.Start + middle}, why)
		f.add(source.Range{Start: r.Start + middle + 1, End: r.End}, why)
	}
}

// matchLines is FindAllStringSubmatchIndex for a pattern that stays within a line. It tries only the lines
// that are worth it, because a pattern with no fixed start takes seconds on a large chart.
func matchLines(text string, expression *regexp.Regexp, isWorth func(line string) bool) (matches [][]int) {
	start := 0
	for line := range strings.Lines(text) {
		if isWorth(line) {
			for _, m := range expression.FindAllStringSubmatchIndex(line, -1) {
				for i := range m {
					if m[i] >= 0 {
						m[i] += start
					}
				}
				matches = append(matches, m)
			}
		}
		start += len(line)
	}
	return matches
}

// nameParts has a part of every name that an assignment is looked at for.
var nameParts = []string{"pass", "pw", "pat", "psk", "salt", "cookie", "dsn", "secret", "token", "credential", "key", "authorization"}

// assignment is NAME: VALUE, NAME=VALUE or --NAME VALUE, in YAML, JSON, HCL, a shell or a comment, and in JSON within a string.
var (
	assignment = pattern.Lazy(`(?i)(--)?([\w.-]*(?:` + strings.Join(nameParts, "|") + `)[\w-]*)(\\?["']?[ \t]*[:=][ \t]*|[ \t]+)`)
	assigned   = pattern.Lazy(`^(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|\\"((?:[^"\\\n]|\\[^"])*)\\"|((?i:bearer |basic )?[^\s"'\\,;&{}\[\]|>!*][^\s"'\\,;&})]*))`)
	expression = pattern.Lazy(`^(var|local|data|module|each|self|[a-z]+_\w+)\.[\w.\[]+|^\w+\(`)
)

func (f *finder) findAssignments() {
	text := f.file.Text
	isHCL := strings.HasSuffix(f.file.Path, ".tf") || strings.Contains(text, `resource "`)
	mayAssign := func(line string) bool {
		return pattern.HasAny(line, ":", "=", "--") && pattern.HasAny(strings.ToLower(line), nameParts...)
	}
	for _, m := range matchLines(text, assignment(), mayAssign) {
		name, separator := text[m[4]:m[5]], strings.TrimSpace(text[m[6]:m[7]])
		isFlag := m[2] >= 0 || strings.HasPrefix(name, "--")
		if separator == "" && !isFlag || slices.Contains(f.references, m[0]) || !f.isSecretName(name[strings.LastIndexByte(name, '.')+1:]) && !isSecretName(name) {
			continue
		}
		value := assigned().FindStringSubmatchIndex(text[m[1]:])
		for group := 1; value != nil && group <= 4; group++ {
			r := source.Range{Start: m[1] + value[2*group], End: m[1] + value[2*group+1]}
			if value[2*group] >= 0 && (group < 4 || f.isBareLiteral(r, separator, isHCL)) {
				f.add(r, strings.TrimLeft(name, "-"))
			}
		}
	}
}

func (f *finder) isBareLiteral(r source.Range, separator string, isHCL bool) bool {
	text, rest := f.file.Slice(r), f.file.Text[r.End:f.file.LineRange(f.file.LineOf(r.End)).End]
	switch kind := tree.Resolve(text).Kind; {
	case kind == tree.Bool, kind == tree.Null, text[0] == '-', text[0] == '#', strings.HasPrefix(text, "${"), strings.HasPrefix(text, "$("), isHCL && expression().MatchString(text):
		return false
	case strings.HasSuffix(separator, ":"):
		// A colon with no space is part of a name, and a word with more after it is prose.
		rest = strings.TrimSpace(rest)
		return (f.file.Text[r.Start-1] != ':' || len(separator) > 1) && (rest == "" || strings.ContainsAny(rest[:1], `#,}"'\;&)`))
	}
	return true
}

// Copies finds where else a known secret stands in a file. A secret that could be a plain word is not looked for.
func Copies(file *source.File, secret, why string) []Match {
	const telling = 8
	if len(secret) < telling || !strings.ContainsAny(secret, "0123456789") || strings.ContainsAny(secret, "\n") {
		return nil
	}
	var matches []Match
	for at := 0; ; at += len(secret) {
		next := strings.Index(file.Text[at:], secret)
		if next < 0 {
			return matches
		}
		at += next
		matches = append(matches, Match{source.Range{Start: at, End: at + len(secret)}, why})
	}
}
