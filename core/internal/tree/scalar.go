package tree

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"throughline/core/internal/pattern"
)

var floatSyntax = pattern.Lazy(`^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$`)

// Resolve types a bare scalar by YAML 1.1, as Helm and Kubernetes do: `yes` is
// a boolean, 0644 is 420, and a date stays a string.
func Resolve(text string) Node {
	node := Node{Kind: String, Text: text}
	switch text {
	case "", "~", "null", "Null", "NULL":
		node.Kind = Null
	case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON":
		node.Kind, node.Bool = Bool, true
	case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		node.Kind = Bool
	case ".nan", ".NaN", ".NAN":
		node.Kind, node.Number = Number, math.NaN()
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		node.Kind, node.Number = Number, math.Inf(1)
	case "-.inf", "-.Inf", "-.INF":
		node.Kind, node.Number = Number, math.Inf(-1)
	default:
		if number, ok := parseNumber(text); ok {
			node.Kind, node.Number = Number, number
		}
	}
	return node
}

func parseNumber(text string) (float64, bool) {
	switch first := text[0]; {
	case first == '.':
		number, err := strconv.ParseFloat(text, 64)
		return number, err == nil
	case first != '+' && first != '-' && (first < '0' || first > '9'):
		return 0, false
	}
	digits := strings.ReplaceAll(text, "_", "")
	if number, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return float64(number), true
	}
	if number, err := strconv.ParseUint(digits, 0, 64); err == nil {
		return float64(number), true
	}
	// Helm's library also takes a sign after 0b.
	if binary, ok := strings.CutPrefix(digits, "0b"); ok {
		number, err := strconv.ParseInt(binary, 2, 64)
		return float64(number), err == nil
	}
	if !floatSyntax().MatchString(digits) {
		return 0, false
	}
	number, err := strconv.ParseFloat(digits, 64)
	return number, err == nil
}

// isUnsigned reports whether n is a whole number that only a uint64 can hold.
func (n *Node) isUnsigned() bool {
	if n.Kind != Number || n.Number < math.MaxInt64 {
		return false
	}
	number, err := strconv.ParseUint(strings.ReplaceAll(n.Text, "_", ""), 0, 64)
	return err == nil && number > math.MaxInt64
}

// AsString is the text that Helm's YAML library makes of a scalar where it
// needs a string, as for a key or a field of Chart.yaml: `yes` gives "true" and 1.10 gives "1.1".
func (n *Node) AsString() string {
	switch n.Kind {
	case Null:
		return ""
	case Bool:
		return strconv.FormatBool(n.Bool)
	case Number:
		if whole, err := strconv.ParseInt(strings.ReplaceAll(n.Text, "_", ""), 0, 64); err == nil {
			return strconv.FormatInt(whole, 10)
		}
		text := strconv.FormatFloat(n.Number, 'g', -1, 32)
		return cmp.Or(map[string]string{"+Inf": ".inf", "-Inf": "-.inf", "NaN": ".nan"}[text], text)
	default:
		return n.Text
	}
}
