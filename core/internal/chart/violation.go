package chart

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// Violation is one way in which values break a schema.
type Violation struct {
	// Path is the keys from the root's values. It ends in the key that is missing or unknown.
	Path []string
	// Origin is that of the faulty value, or of the nearest one around it. It may be nil.
	Origin *value.Origin
	// Code is schema/type, schema/required, schema/unknown, schema/enum, schema/invalid or schema/broken.
	Code    string
	Message string
	// Unknown is a key that the schema forbids, and Known the keys that it allows there.
	Unknown string
	Known   []string
	// WantsString is true for a wrong type where a string would do.
	WantsString bool
	Schema      *source.File
	// Broken is set when the schema itself is at fault.
	Broken *report.Diagnostic
}

func brokenViolation(file *source.File, fault *report.Diagnostic) Violation {
	return Violation{Code: fault.Code, Message: fault.Message, Schema: file, Broken: fault}
}

// oneForEachCause sorts violations, keeps one for each value, and gives it its origin.
func oneForEachCause(all []Violation, values *value.Map) []Violation {
	// A wrong type explains a value's other faults, and its code sorts after theirs.
	slices.SortFunc(all, func(a, b Violation) int {
		if byPath := slices.Compare(a.Path, b.Path); byPath != 0 {
			return byPath
		}
		return cmp.Or(strings.Compare(b.Code, a.Code), strings.Compare(a.Message, b.Message), slices.Compare(a.Known, b.Known))
	})
	all = slices.CompactFunc(all, func(a, b Violation) bool {
		if a.Broken != nil || b.Broken != nil {
			return a.Broken == b.Broken
		}
		return slices.Equal(a.Path, b.Path)
	})
	for i := range all {
		at := value.Of(values)
		for _, key := range all[i].Path {
			if index, err := strconv.Atoi(key); err == nil && at.List() != nil && index >= 0 && index < len(at.List().Items) {
				at = at.List().Items[index]
			} else {
				at, _ = at.Map().Get(key)
			}
			all[i].Origin = cmp.Or(at.Origin(), all[i].Origin)
		}
	}
	return all
}

// explain turns the library's tree of errors, for the value at base, into its causes.
func (v *validator) explain(fault *jsonschema.ValidationError, base []string) []Violation {
	path := slices.Concat(base, fault.InstanceLocation)
	var found []Violation
	add := func(path []string, code, words string) *Violation {
		subject := cmp.Or(tree.Dotted(path), "The top level")
		found = append(found, Violation{Path: path, Code: code, Message: subject + " " + words + ".", Schema: v.file})
		return &found[len(found)-1]
	}
	if got, want := wrongType(fault, len(fault.InstanceLocation)); want != nil {
		words := fmt.Sprintf("is %s, but the schema wants %s", typeWords[got], listTypes(want))
		add(path, "schema/type", words).WantsString = slices.Contains(want, "string")
		return found
	}
	switch k := fault.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range fault.Causes {
			found = append(found, v.explain(cause, base)...)
		}
	case *kind.AnyOf, *kind.OneOf:
		// If only one form is for a value of this type, the user meant that one.
		forms := slices.DeleteFunc(slices.Clone(fault.Causes), func(form *jsonschema.ValidationError) bool {
			_, want := wrongType(form, len(fault.InstanceLocation))
			return want != nil
		})
		switch len(forms) {
		case 1:
			return v.explain(forms[0], base)
		case 0:
			add(path, "schema/invalid", "fits several forms, and the schema allows only one of them at a time")
		default:
			add(path, "schema/invalid", "fits none of the forms that the schema allows")
		}
	case *kind.Required:
		for _, key := range k.Missing {
			add(append(slices.Clip(path), key), "schema/required", "is not set, but the schema requires it")
		}
	case *kind.AdditionalProperties:
		var known []string
		if s := v.byLocation[fault.SchemaURL]; s != nil {
			known = slices.Sorted(maps.Keys(s.Properties))
		}
		for _, key := range k.Properties {
			violation := add(append(slices.Clip(path), key), "schema/unknown", "is not a key that the schema allows")
			violation.Unknown, violation.Known = key, known
		}
	case *kind.PropertyNames:
		add(append(slices.Clip(path), k.Property), "schema/invalid", "is not a name that the schema allows for a key")
	case *kind.Enum:
		add(path, "schema/enum", "must be "+listValues(k.Want))
	case *kind.Const:
		add(path, "schema/enum", "must be "+listValues([]any{k.Want}))
	default:
		add(path, "schema/invalid", ruleWords(k))
	}
	return found
}

// wrongType returns the types that would do, when the only fault is the type of the value at depth.
func wrongType(fault *jsonschema.ValidationError, depth int) (got string, want []string) {
	if len(fault.InstanceLocation) != depth {
		return "", nil
	}
	switch k := fault.ErrorKind.(type) {
	case *kind.Type:
		return k.Got, k.Want
	case *kind.AnyOf, *kind.OneOf, *kind.Reference:
		for _, cause := range fault.Causes {
			var more []string
			if got, more = wrongType(cause, depth); more == nil {
				return "", nil
			}
			want = append(want, more...)
		}
		if _, isRef := k.(*kind.Reference); !isRef || len(fault.Causes) == 1 {
			return got, want
		}
	}
	return "", nil
}

var typeWords = map[string]string{
	"null": "null", "boolean": "a boolean", "number": "a number", "integer": "a whole number",
	"string": "a string", "array": "a list", "object": "a map",
}

func listTypes(types []string) string {
	var words []string
	for _, name := range types {
		if !slices.Contains(words, typeWords[name]) {
			words = append(words, typeWords[name])
		}
	}
	return strings.Join(words, " or ")
}

func listValues(values []any) string {
	words := make([]string, len(values))
	for i, allowed := range values {
		text, _ := json.Marshal(allowed)
		words[i] = string(text)
	}
	if len(words) == 1 {
		return words[0]
	}
	return "one of " + strings.Join(words, ", ")
}

// ruleWords never quotes the value, which may be a secret.
func ruleWords(rule jsonschema.ErrorKind) string {
	number := func(r *big.Rat) string {
		f, _ := r.Float64()
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	switch k := rule.(type) {
	case *kind.Minimum:
		return "must be at least " + number(k.Want)
	case *kind.Maximum:
		return "must be at most " + number(k.Want)
	case *kind.ExclusiveMinimum:
		return "must be more than " + number(k.Want)
	case *kind.ExclusiveMaximum:
		return "must be less than " + number(k.Want)
	case *kind.MinLength:
		return fmt.Sprintf("has a length of %d, but the schema wants at least %d", k.Got, k.Want)
	case *kind.MaxLength:
		return fmt.Sprintf("has a length of %d, but the schema allows at most %d", k.Got, k.Want)
	case *kind.MinItems:
		return fmt.Sprintf("is a list of %d, but the schema wants at least %d", k.Got, k.Want)
	case *kind.MaxItems:
		return fmt.Sprintf("is a list of %d, but the schema allows at most %d", k.Got, k.Want)
	case *kind.Pattern:
		return "must match the pattern " + k.Want
	case *kind.Format:
		return "must be in the format " + k.Want
	case *kind.FalseSchema, *kind.Not:
		return "is ruled out by the schema"
	case *kind.RefCycle:
		return "cannot be checked, because the schema refers to itself in a circle"
	default:
		return "breaks a rule of the schema: " + rule.LocalizedString(message.NewPrinter(language.English))
	}
}
