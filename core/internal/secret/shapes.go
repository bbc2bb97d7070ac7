package secret

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"throughline/core/internal/pattern"
	"throughline/core/internal/source"
)

// shape is a secret that tells what it is, within one line.
type shape struct {
	why    string
	starts []string
	// pattern has one group, the part to replace.
	pattern func() *regexp.Regexp
}

// newShape puts any of starts in the place of START.
func newShape(why, expression string, starts ...string) shape {
	anyStart := strings.ReplaceAll(regexp.QuoteMeta(strings.Join(starts, "\n")), "\n", "|")
	return shape{why, starts, pattern.Lazy(strings.Replace(expression, "START", "(?:"+anyStart+")", 1))}
}

var shapes = []shape{
	newShape("an AWS access key", `\bSTART([A-Z0-9]{16})\b`, "AKIA", "ASIA"),
	newShape("an access token", `\bSTART([\w-]{16,})`,
		"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xoxa-", "xoxb-", "xoxe-", "xoxp-", "xoxr-", "xoxs-",
		"AIza", "dop_v1_", "hvs.", "sk_live_", "npm_", "ya29."),
	newShape("a JSON Web Token", `\bSTART([\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})`, "eyJ"),
	newShape("a password in a URL", `START[^\s/:@"']*:([^\s/"']+)@`, "://"),
	newShape("a token in a URL", `START([\w-]{20,})@`, "://"),
	newShape("a token in a URL", `[?&]START([\w%+/=]{16,})`, "sig="),
	newShape("a token in a URL", `START([\w/]{20,})`, "hooks.slack.com/services/"),
	newShape("a token in a URL", `START([\w/-]{20,})`, "/api/webhooks/"),
	newShape("a bearer token", `\bSTART([\w.~+/-]*[0-9][\w.~+/=-]{11,})`, "Bearer ", "Basic "),
	newShape("a password given to curl", `\bSTART\b.* (?:-u|--user) ['"]?[^\s:]+:([^\s'"]+)`, "curl"),
}

var (
	privateKey = pattern.Lazy(`-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----((?:[\w\s+/=\\#:,"']|-[^-])+)`)
	encodedPEM = pattern.Lazy(`LS0tLS1CRUdJTi[A-Za-z0-9+/]{40,}=*`)
)

func (f *finder) findByShape() {
	text := f.file.Text
	for _, m := range privateKey().FindAllStringSubmatchIndex(text, -1) {
		f.add(source.Range{Start: m[2], End: m[3]}, "a private key")
	}
	for _, shape := range shapes {
		present := slices.DeleteFunc(slices.Clone(shape.starts), func(start string) bool { return !strings.Contains(text, start) })
		if len(present) == 0 {
			continue
		}
		for _, m := range matchLines(text, shape.pattern(), func(line string) bool { return pattern.HasAny(line, present...) }) {
			f.add(source.Range{Start: m[2], End: m[3]}, shape.why)
		}
	}
	for _, m := range encodedPEM().FindAllStringIndex(text, -1) {
		if decoded, _ := base64.StdEncoding.DecodeString(text[m[0]:m[1]]); strings.Contains(string(decoded), "PRIVATE KEY") {
			f.add(source.Range{Start: m[0], End: m[1]}, "a private key in base64")
		}
	}
}
