package eval

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"throughline/core/internal/pattern"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// costs charge for library functions that can do far more than their
// arguments' size suggests, before they run.
var costs = map[string]func(r *run, args []value.Value){
	"repeat": func(r *run, args []value.Value) { r.allow(number(args[0]) * length(args[1])) },
	"until":  func(r *run, args []value.Value) { r.allow(math.Abs(number(args[0])) * itemBytes) },
	"untilStep": func(r *run, args []value.Value) {
		r.allowRange(number(args[0]), number(args[1]), number(args[2]))
	},
	"seq":       seqCost,
	"split":     splitCost,
	"splitList": splitCost,
	"splitn":    splitCost,
	"replace":   func(r *run, args []value.Value) { r.allow(length(args[1]) * (length(args[2]) + 1)) },
	"wrapWith": func(r *run, args []value.Value) {
		r.allow(length(args[1]) * length(args[2]) / max(number(args[0])/2, 1))
	},
	"fromToml":       nestingCost,
	"mustFromJson":   jsonCost,
	"printf":         printfCost,
	"derivePassword": func(r *run, _ []value.Value) { r.step(derivedSteps) },
	"semver":         semverCost, "semverCompare": semverCost,
	"addf": decimalCost, "add1f": decimalCost, "subf": decimalCost, "mulf": decimalCost, "divf": decimalCost,

	"regexMatch": regexCost, "regexFind": regexCost, "regexFindAll": regexCost, "regexSplit": regexCost,
	"regexReplaceAll": regexCost, "regexReplaceAllLiteral": regexCost,
	"mustRegexMatch": regexCost, "mustRegexFind": regexCost, "mustRegexFindAll": regexCost, "mustRegexSplit": regexCost,
	"mustRegexReplaceAll": regexCost, "mustRegexReplaceAllLiteral": regexCost,
}

func semverCost(r *run, args []value.Value) { r.step(20 * len(args[0].Text())) }

// decimalCost is for exact arithmetic, where each argument may add hundreds of digits.
func decimalCost(r *run, args []value.Value) { r.step(25 * len(args) * len(args)) }

func number(v value.Value) float64 {
	whole, _ := v.Data.(int)
	return float64(whole)
}

func length(v value.Value) float64 { return float64(len(v.Text())) }

func (r *run) allowRange(start, stop, step float64) {
	if step != 0 {
		r.allow((stop - start) / step * itemBytes)
	}
	// The library's counter would wrap around and never reach its end.
	if math.Abs(stop)+math.Abs(step) >= math.MaxInt64 {
		r.allow(math.Inf(1))
	}
}

func seqCost(r *run, args []value.Value) {
	switch len(args) {
	case 1:
		r.allowRange(0, math.Abs(number(args[0])), 1)
	case 2:
		r.allowRange(min(number(args[0]), number(args[1])), max(number(args[0]), number(args[1])), 1)
	case 3:
		r.allowRange(number(args[0]), number(args[2]), number(args[1]))
	}
}

func splitCost(r *run, args []value.Value) {
	r.allow(float64(strings.Count(args[len(args)-1].Text(), args[0].Text())) * itemBytes)
}

// printfCost allows for every width in the format, and for each verb printing the largest argument.
func printfCost(r *run, args []value.Value) {
	const widest = 1e6 // fmt's own limit
	format := args[0].Text()
	size := float64(strings.Count(format, "*")) * widest
	for _, verb := range strings.Split(format, "%")[1:] {
		flags := verb[:len(verb)-len(strings.TrimLeft(verb, "+-# .[]0123456789"))]
		for digits := range strings.FieldsFuncSeq(flags, func(r rune) bool { return r < '0' || r > '9' }) {
			width, _ := strconv.ParseFloat(digits, 64)
			size += min(width, widest)
		}
	}
	for _, arg := range args[1:] {
		parts := 0.0
		r.walk(arg, func(part value.Value) { parts++; size += length(part) * float64(strings.Count(format, "[")) })
		r.allow(size * parts)
	}
	r.allow(size)
}

func jsonCost(r *run, args []value.Value) {
	if _, found := tree.TooDeepJSON(args[0].Text(), maxValueDepth+1); found {
		r.failTooDeep()
	}
}

// nestingCost is for parsers that recurse with no limit of their own. It counts brackets in strings too.
func nestingCost(r *run, args []value.Value) {
	depth, dots := 0, 0
	for _, c := range []byte(args[0].Text()) {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		case '.':
			dots++
		case '\n', '=', ',', ' ':
			dots = 0
		}
		if depth+dots > 2*maxValueDepth {
			r.failTooDeep()
		}
	}
	r.step(len(args[0].Text()) / 4)
}

func regexCost(r *run, args []value.Value) {
	expression, text := args[0].Text(), args[1].Text()
	// Matching takes at most one move for each instruction and byte.
	size, _ := remember(r.results, "the size of a pattern", args[:1], func() any { return pattern.Size(expression) }).(int)
	if size > pattern.MaxSize {
		r.refuse("input/too-large", "This regular expression has more than %d parts.", pattern.MaxSize)
	}
	r.step(int(min(float64(size)*(1+length(args[1])/8), MaxSteps+1)))
	if len(args) < 3 {
		return
	}
	perMatch := max(length(args[2]), itemBytes)
	r.allow(float64(strings.Count(args[2].Text(), "$")) * length(args[1]))
	if most := int(MaxString / perMatch); len(text) > most {
		if compiled, err := regexp.Compile(expression); err == nil {
			r.allow(float64(len(compiled.FindAllStringIndex(text, most+1))) * perMatch)
		}
	}
}
