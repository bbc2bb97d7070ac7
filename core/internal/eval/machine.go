package eval

import (
	"compress/gzip"
	"crypto/rand"
	"slices"
	"time"

	"throughline/core/internal/cache"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// Machine runs templates. It keeps what must hold still or is slow to make
// from one run to the next. It is not safe for concurrent use.
type Machine struct {
	seed          [32]byte
	now           time.Time
	runs, renders int

	keys     map[draw]string
	spareKey func() string
	// salted must hold still. The other caches only save time.
	salted, results *cache.Cache[string, any]
	inline          *cache.Cache[string, parsed[*File]]
	decoded         *cache.Cache[string, parsed[*tree.Document]]
	zipper          *gzip.Writer
	// borrowed gives back the frozen maps that this render has changed.
	borrowed []func()

	// Scratch space, reused by each run.
	out       value.Builder
	stack     []value.Value
	variables []variable
	reads     recorder
	seen      inputs
	watched   []watched
	bound     []*value.Map
}

type parsed[T any] struct {
	result T
	err    error
}

const (
	cachedBytes = 1 << 20
	// Typing leaves a trail of results that are never asked for again. They go after this many renders, or twice as many.
	cachedRenders = 100
)

// NewMachine returns a machine with a new, secret seed for its random values.
func NewMachine() *Machine {
	m := &Machine{
		now:     time.Now().Round(0),
		keys:    map[draw]string{},
		salted:  cache.New[string, any](cachedBytes),
		results: cache.New[string, any](cachedBytes),
		inline:  cache.New[string, parsed[*File]](cachedBytes),
		decoded: cache.New[string, parsed[*tree.Document]](cachedBytes),
	}
	_, _ = rand.Read(m.seed[:]) // Documented never to fail.
	return m
}

// Job is one template to run.
type Job struct {
	Set  Set
	Name string
	// Dot is the template's data. It is shared with the other jobs of a render, and may be changed.
	Dot    *value.Map
	Budget *Budget
	// Chart numbers the dots of a render.
	Chart int
	// Previous is an earlier output of this template. Run returns it if nothing that it read has changed.
	Previous *Output
	// Trial marks a run whose output nobody sees.
	Trial bool
}

// Output is what one template wrote and read. It never changes once returned.
type Output struct {
	Text string
	// Pieces cover all of Text, in order.
	Pieces []value.Piece
	// Failure is set, and Text empty, when the template did not finish.
	Failure *Failure
	// StoodIn is set when a trial used a quick key in place of the one that was asked for.
	StoodIn bool
	Reads

	inputs *inputs // nil when the run cannot be reused
	spent  Budget
}

// run is the state of one job.
type run struct {
	*Machine
	Job
	id int

	// frameStart is where the running template's variables begin.
	frameStart int
	depth      int
	frames     []frame
	conditions []*value.Trace
	// local holds the templates that running `tpl` texts define.
	local []Set
	// at and calling are the last place reached, and the function called there.
	at      *value.Site
	calling *function

	itemsSeen int
	// unrepeatable is set when what it has seen cannot stand for the run.
	unrepeatable bool
	stoodIn      bool
	draws        map[draw]int
}

// Run executes a job. Every fault comes back in the output's Failure.
func (m *Machine) Run(job Job) (output *Output) {
	if previous := job.Previous; previous != nil && previous.inputs != nil &&
		(replay{Machine: m}).unchanged(previous.inputs, job.Set, job.Dot) && job.Budget.spend(previous.spent) {
		return previous
	}
	m.runs++
	m.reads.reset()
	m.out, m.stack, m.variables = value.Builder{Bytes: m.out.Bytes[:0], Pieces: m.out.Pieces[:0]}, m.stack[:0], m.variables[:0]
	m.seen, m.watched = inputs{templates: m.seen.templates[:0], lookups: m.seen.lookups[:0]}, m.watched[:0]
	r := &run{Machine: m, Job: job, id: m.runs}
	before := *job.Budget
	defer func() {
		if cause := recover(); cause != nil {
			r.reads.add(&value.Trace{Pieces: r.out.Pieces}, Printed)
			output = &Output{Failure: r.failure(cause), StoodIn: r.stoodIn, Reads: r.reads.take()}
		}
	}()

	template := r.lookup(job.Name)
	r.at = &value.Site{File: template.Source}
	r.share(job.Dot)
	text := withoutNoValue(r.capture(template, r.dot(), frame{name: job.Name}))
	r.chargeOutput(text)
	output = &Output{Text: text.Text(), StoodIn: r.stoodIn, spent: job.Budget.since(before)}
	if text.Trace != nil {
		output.Pieces = text.Trace.Pieces
	}
	r.reads.add(text.Trace, Printed)
	output.Reads = r.reads.take()
	if !r.unrepeatable {
		output.inputs = &inputs{slices.Clone(r.seen.templates), slices.Clone(r.seen.lookups), len(r.watched)}
	}
	return output
}

func (r *run) dot() value.Value { return value.Of((*value.Table)(r.Dot)) }

// EndRender undoes what templates did to frozen maps, and lets unused results go.
func (m *Machine) EndRender() {
	for _, giveBack := range m.borrowed {
		giveBack()
	}
	m.borrowed = nil
	if m.renders++; m.renders%cachedRenders == 0 {
		m.results.Age()
		m.inline.Age()
		m.decoded.Age()
	}
}

// noValue is what Go prints for nil, and what Helm then removes.
const noValue = "<no value>"

func withoutNoValue(text value.Value) value.Value { return text.Replace("", noValue, "") }
