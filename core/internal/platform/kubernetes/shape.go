package kubernetes

import (
	"encoding/base64"
	"math"
	"strings"
	"sync"
	"time"

	"throughline/core/internal/tree"
)

// form is the sort of value that a field takes.
type form uint8

const (
	anyForm form = iota
	stringForm
	booleanForm
	numberForm
	integerForm
	int32Form
	intOrStringForm
	int32OrStringForm
	quantityForm
	bytesForm
	timeForm
	listForm
	mapForm
)

// wanted says what each form takes, for messages.
var wanted = [...]string{
	stringForm:        "a string",
	booleanForm:       "true or false",
	numberForm:        "a number",
	integerForm:       "a whole number",
	int32Form:         "a whole number",
	intOrStringForm:   "a whole number or a string",
	int32OrStringForm: "a whole number or a string",
	quantityForm:      "a quantity such as 2, 500m or 1Gi",
	bytesForm:         "base64 text",
	timeForm:          "a time such as 2024-01-02T15:04:05Z",
	listForm:          "a list",
	mapForm:           "a map",
}

// shape is a type in a kind's schema. Call loaded before reading it.
type shape struct {
	once sync.Once
	load func(*shape)

	// name is that of a catalog's struct, such as core.v1.PodSpec.
	name   string
	form   form
	fields map[string]field
	// element is the type of a list's items, or of a map's keys outside fields.
	// A map without it has only its fields.
	element *shape
	// open marks x-kubernetes-preserve-unknown-fields.
	open bool
	// refusesNull is set in custom resources only: built-in kinds read null as unset.
	refusesNull bool
}

type field struct {
	shape *shape
	// measure is set where the field has a limit.
	measure func(*walker, *tree.Node)
}

var (
	anyShape    = &shape{}
	stringShape = &shape{form: stringForm}
)

func (s *shape) loaded() *shape {
	if s.load != nil {
		s.once.Do(func() { s.load(s) })
	}
	return s
}

// child is the type under key. Its shape is nil when s has no such key.
func (s *shape) child(key string) field {
	if known, ok := s.fields[key]; ok {
		return known
	}
	return field{shape: s.element}
}

// addObjectFields adds what the API server gives every custom resource, whatever its schema says.
func (s *shape) addObjectFields() {
	s.fields["apiVersion"] = field{shape: stringShape}
	s.fields["kind"] = field{shape: stringShape}
	s.fields["metadata"] = field{shape: builtIn.shape("meta.v1.ObjectMeta")}
}

// accepts reports whether the API server decodes a value that is not null.
func (f form) accepts(n *tree.Node) bool {
	isString := n.Kind == tree.String
	switch f {
	case stringForm:
		return isString
	case booleanForm:
		return n.Kind == tree.Bool
	case numberForm:
		return n.Kind == tree.Number
	case integerForm:
		return isWhole(n, math.MinInt64, math.MaxInt64)
	case int32Form:
		return isWhole(n, math.MinInt32, math.MaxInt32)
	case intOrStringForm:
		return isString || integerForm.accepts(n)
	case int32OrStringForm:
		return isString || int32Form.accepts(n)
	case quantityForm:
		return n.Kind == tree.Number || isString && isQuantity(strings.Trim(n.Text, " "))
	case bytesForm:
		_, err := base64.StdEncoding.DecodeString(n.Text)
		return isString && err == nil
	case timeForm:
		_, err := time.Parse(time.RFC3339, n.Text)
		return isString && err == nil
	case listForm:
		return n.Kind == tree.List
	case mapForm:
		return n.Kind == tree.Map
	default:
		return true
	}
}

// isWhole takes 1e+06 and 2.0 too: they are plain integers by the time a client has sent them as JSON.
func isWhole(n *tree.Node, least, most float64) bool {
	return n.Kind == tree.Number && n.Number == math.Trunc(n.Number) && least <= n.Number && n.Number <= most
}

// isQuantity is as lenient as the API server, which takes "1.Gi" and even "m".
func isQuantity(text string) bool {
	const digits = "0123456789"
	suffix := strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(unsigned(text), digits), "."), digits)
	switch suffix {
	case "", "n", "u", "m", "k", "M", "G", "T", "P", "E", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei":
		return text != ""
	}
	exponent := unsigned(suffix[1:])
	return (suffix[0] == 'e' || suffix[0] == 'E') && exponent != "" && strings.TrimLeft(exponent, digits) == ""
}

func unsigned(text string) string {
	if text != "" && (text[0] == '+' || text[0] == '-') {
		return text[1:]
	}
	return text
}
