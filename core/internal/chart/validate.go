package chart

import (
	"errors"
	"runtime"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// A validation may take this many steps, and more for each value.
const baseSteps, stepsPerValue = 100_000, 50

const maxCauseDepth = 1000

// Validate checks each enabled chart's values against its schema. Call it before templates change them.
func (r *Resolved) Validate() []Violation {
	var all []Violation
	var visit func(in *Instance)
	visit = func(in *Instance) {
		if s := in.Chart.schema; s != nil {
			all = append(all, s.validator().validate(in)...)
		}
		for _, sub := range in.Subcharts {
			visit(sub)
		}
	}
	visit(r.Root)
	return oneForEachCause(all, r.Root.Values)
}

// validator checks values piece by piece, and skips the pieces that were valid last time and are the same.
type validator struct {
	file   *source.File
	broken *report.Diagnostic
	root   *jsonschema.Schema
	// byLocation finds the schema that an error names.
	byLocation map[string]*jsonschema.Schema
	// indivisible is true when a keyword depends on what other parts of the schema saw.
	indivisible bool
	// pieces has a root for each use of the chart.
	pieces map[string]*piece
	steps  int
	// uncounted are the values being checked, until the steps that they allow have been added.
	uncounted *value.Map
}

// outOfSteps is the panic that stops the library, which has no other way to be stopped.
type outOfSteps struct{}

func newValidator(file *source.File, decoded func() (any, *report.Diagnostic)) *validator {
	v := &validator{file: file, byLocation: map[string]*jsonschema.Schema{}, pieces: map[string]*piece{}}
	var doc any
	if doc, v.broken = decoded(); v.broken != nil {
		return v
	}
	if v.root, v.broken = compileSchema(file, doc); v.broken == nil {
		v.prepare(v.root)
	}
	return v
}

// prepare makes each schema count a step, through the format check that the library runs first.
func (v *validator) prepare(s *jsonschema.Schema) {
	if s == nil || v.byLocation[s.Location] != nil {
		return
	}
	v.byLocation[s.Location] = s
	yieldAt(len(v.byLocation))
	v.indivisible = v.indivisible || s.UnevaluatedProperties != nil || s.UnevaluatedItems != nil || s.DynamicRef != nil || s.RecursiveRef != nil
	if s.Format == nil {
		s.Format = &jsonschema.Format{Validate: func(any) error { return nil }}
	}
	format := *s.Format
	s.Format = &jsonschema.Format{Name: format.Name, Validate: func(data any) error {
		v.step()
		return format.Validate(data)
	}}
	for _, sub := range subschemas(s) {
		v.prepare(sub)
	}
	if s.PropertyNames != nil {
		s.PropertyNames, s.Extensions = nil, append(s.Extensions, keyNames{s.PropertyNames})
	}
}

// keyNames stands in for propertyNames, whose errors the library puts at the wrong path.
type keyNames struct{ allowed *jsonschema.Schema }

func (k keyNames) Validate(ctx *jsonschema.ValidatorContext, data any) {
	for key := range asObject(data) {
		if k.allowed.Validate(key) != nil {
			ctx.AddError(&kind.PropertyNames{Property: key})
		}
	}
}

func (v *validator) step() {
	if v.steps--; v.steps < 0 {
		if v.uncounted == nil {
			panic(outOfSteps{})
		}
		v.steps, v.uncounted = stepsPerValue*countValues(value.Of(v.uncounted)), nil
	}
	yieldAt(v.steps)
}

// yieldAt empties the browser's small stack now and then, because a chain of $refs may be of any length.
func yieldAt(count int) {
	if runtime.GOARCH == "wasm" && count%128 == 0 {
		runtime.Gosched()
	}
}

func (v *validator) validate(in *Instance) (found []Violation) {
	if v.broken != nil {
		return []Violation{brokenViolation(v.file, v.broken)}
	}
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case outOfSteps{}:
			clear(v.pieces)
			found = []Violation{brokenViolation(v.file, v.file.Errorf(source.Range{}, "schema/broken", "The chart's schema refers to itself so often that checking it would not end."))}
		default:
			panic(cause)
		}
	}()
	if v.pieces[in.FullPath] == nil {
		v.pieces[in.FullPath] = v.divide(v.root, nil)
	}
	v.steps, v.uncounted = baseSteps, in.Values
	return v.check(v.pieces[in.FullPath], value.Of(in.Values), slices.Grow(slices.Clip(in.Scope), 16))
}

// piece is a schema at one place in the values, cut into parts that hold or fail each on its own.
type piece struct {
	// own is the schema without the parts in also and properties.
	own  *jsonschema.Schema
	also []*jsonschema.Schema
	// above are the schemas that led here at the same place.
	above      []*jsonschema.Schema
	properties map[string]*jsonschema.Schema
	parts      map[partKey]*piece
	// keysOnly is true when own looks at a map's keys, but not at their values.
	keysOnly bool
	// valid is what own last accepted.
	valid *value.Value
	// validWhole is the last frozen map that all the parts accepted.
	validWhole *value.Map
}

type partKey struct {
	property string
	schema   *jsonschema.Schema
}

func (v *validator) divide(s *jsonschema.Schema, above []*jsonschema.Schema) *piece {
	// Before draft 2019, a $ref hides most of its siblings.
	hiddenSiblings := s.Ref != nil && s.DraftVersion < 2019 && (s.If != nil || s.Extensions != nil || s.Contains != nil)
	if v.indivisible || hiddenSiblings || len(above) > tree.MaxDepth || slices.Contains(above, s) {
		return &piece{own: s}
	}
	own := *s
	p := &piece{own: &own, also: slices.Clip(s.AllOf), properties: s.Properties, above: append(slices.Clip(above), s)}
	if s.Ref != nil {
		p.also = append(p.also, s.Ref)
	}
	own.Ref, own.AllOf, own.Properties = nil, nil, nil
	_, checksOtherKeys := s.AdditionalProperties.(*jsonschema.Schema)
	p.keysOnly = !checksOtherKeys && s.Enum == nil && s.Const == nil && s.Not == nil && s.If == nil &&
		len(s.AnyOf)+len(s.OneOf)+len(s.PatternProperties)+len(s.Dependencies)+len(s.DependentSchemas) == 0
	if s.AdditionalProperties != nil {
		anything := &jsonschema.Schema{Bool: new(true)}
		own.Properties = make(map[string]*jsonschema.Schema, len(s.Properties))
		for key := range s.Properties {
			own.Properties[key] = anything
		}
	}
	return p
}

func (v *validator) part(p *piece, key partKey, above []*jsonschema.Schema) *piece {
	if p.parts == nil {
		p.parts = map[partKey]*piece{}
	}
	if p.parts[key] == nil {
		p.parts[key] = v.divide(key.schema, above)
	}
	return p.parts[key]
}

func (v *validator) check(p *piece, data value.Value, path []string) []Violation {
	if p.validWhole != nil && p.validWhole == data.Map() {
		return nil
	}
	v.step()
	var found []Violation
	if p.valid == nil || !sameData(*p.valid, data, p.keysOnly) {
		seen := snapshot(data, p.keysOnly)
		if fault := (*jsonschema.ValidationError)(nil); !errors.As(p.own.Validate(seen.Native()), &fault) {
			p.valid = &seen
		} else if isTooDeep(fault) {
			panic(outOfSteps{})
		} else if found = v.explain(fault, path); endsValidation(fault) {
			return found
		}
	}
	for _, s := range p.also {
		found = append(found, v.check(v.part(p, partKey{schema: s}, p.above), data, path)...)
	}
	if len(p.properties) > 0 {
		for _, entry := range data.Map().Entries() {
			if s := p.properties[entry.Key]; s != nil {
				found = append(found, v.check(v.part(p, partKey{entry.Key, s}, nil), entry.Value, append(path, entry.Key))...)
			}
		}
	}
	if found == nil && data.Map().Frozen() {
		p.validWhole = data.Map()
	}
	return found
}

// isTooDeep reports whether a fault's causes lead through more references than explain can follow in a browser.
func isTooDeep(fault *jsonschema.ValidationError) bool {
	level := fault.Causes
	for depth := 0; len(level) > 0 && depth < maxCauseDepth; depth++ {
		var next []*jsonschema.ValidationError
		for _, cause := range level {
			next = append(next, cause.Causes...)
		}
		level = next
	}
	return len(level) > 0
}

// endsValidation reports whether the library would look no further at a value with this fault.
func endsValidation(fault *jsonschema.ValidationError) bool {
	if len(fault.Causes) != 1 || fault.Causes[0].SchemaURL != fault.SchemaURL {
		return false
	}
	switch fault.Causes[0].ErrorKind.(type) {
	case *kind.Type, *kind.Const, *kind.Enum, *kind.Format:
		return true
	}
	return false
}

func snapshot(data value.Value, keysOnly bool) value.Value {
	if !keysOnly || data.Map() == nil {
		return data.Clone()
	}
	keys := value.NewMap(data.Map().Len())
	for _, entry := range data.Map().Entries() {
		keys.Set(entry.Key, value.Value{})
	}
	return value.Of(keys)
}

func sameData(a, b value.Value, keysOnly bool) bool {
	switch {
	case a.Map() != nil && b.Map() != nil:
		return slices.EqualFunc(a.Map().Entries(), b.Map().Entries(), func(a, b value.Entry) bool {
			return a.Key == b.Key && (keysOnly || sameData(a.Value, b.Value, false))
		})
	case a.List() != nil && b.List() != nil:
		return slices.EqualFunc(a.List().Items, b.List().Items, func(a, b value.Value) bool { return sameData(a, b, false) })
	default:
		return a.Data == b.Data
	}
}

func countValues(data value.Value) int {
	count := 1
	for _, entry := range data.Map().Entries() {
		count += countValues(entry.Value)
	}
	if list := data.List(); list != nil {
		for _, item := range list.Items {
			count += countValues(item)
		}
	}
	return count
}
