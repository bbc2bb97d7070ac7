// Package secret finds literal secrets in any text, and makes stand-ins that behave like them.
package secret

import (
	"encoding/base64"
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

// assignment is NAME: VALUE, NAME=VALUE or --NAME VALUE, in YAML, JSON, HCL, a shell or a comment, and in JSON within a string.
var (
	assignment = pattern.Lazy(`(?i)(--)?([\w.-]*(?:pass|pw|pat|psk|salt|cookie|dsn|secret|token|credential|key|authorization)[\w-]*)(\\?["']?[ \t]*[:=][ \t]*|[ \t]+)`)
	assigned   = pattern.Lazy(`^(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|\\"((?:[^"\\\n]|\\[^"])*)\\"|((?i:bearer |basic )?[^\s"'\\,;&{}\[\]|>!*][^\s"'\\,;&})]*))`)
	expression = pattern.Lazy(`^(var|local|data|module|each|self|[a-z]+_\w+)\.[\w.\[]+|^\w+\(`)
)

func (f *finder) findAssignments() {
	text := f.file.Text
	isHCL := strings.HasSuffix(f.file.Path, ".tf") || strings.Contains(text, `resource "`)
	for _, m := range assignment().FindAllStringSubmatchIndex(text, -1) {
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

// shapes are secrets that tell what they are. The first group is the part to replace.
var shapes = []struct {
	why     string
	pattern func() *regexp.Regexp
}{
	{"a private key", pattern.Lazy(`-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----((?:[\w\s+/=\\#:,"']|-[^-])+)`)},
	{"an AWS access key", pattern.Lazy(`\b(?:AKIA|ASIA)([A-Z0-9]{16})\b`)},
	{"an access token", pattern.Lazy(`\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza|dop_v1_|hvs\.|sk_live_|npm_|ya29\.)([\w-]{16,})`)},
	{"a JSON Web Token", pattern.Lazy(`\beyJ([\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})`)},
	{"a password in a URL", pattern.Lazy(`://[^\s/:@"']*:([^\s/"']+)@`)},
	{"a token in a URL", pattern.Lazy(`://([\w-]{20,})@|[?&]sig=([\w%+/=]{16,})|hooks\.slack\.com/services/([\w/]{20,})|/api/webhooks/([\w/-]{20,})`)},
	{"a bearer token", pattern.Lazy(`\b(?:Bearer|Basic) ([\w.~+/-]*[0-9][\w.~+/=-]{11,})`)},
	{"a password given to curl", pattern.Lazy(`\bcurl\b.* (?:-u|--user) ['"]?[^\s:]+:([^\s'"]+)`)},
}

var encodedPEM = pattern.Lazy(`LS0tLS1CRUdJTi[A-Za-z0-9+/]{40,}=*`)

func (f *finder) findByShape() {
	for _, shape := range shapes {
		for _, m := range shape.pattern().FindAllStringSubmatchIndex(f.file.Text, -1) {
			group := 2 + slices.IndexFunc(m[2:], func(at int) bool { return at >= 0 })
			f.add(source.Range{Start: m[group], End: m[group+1]}, shape.why)
		}
	}
	for _, m := range encodedPEM().FindAllStringIndex(f.file.Text, -1) {
		if decoded, _ := base64.StdEncoding.DecodeString(f.file.Text[m[0]:m[1]]); strings.Contains(string(decoded), "PRIVATE KEY") {
			f.add(source.Range{Start: m[0], End: m[1]}, "a private key in base64")
		}
	}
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
