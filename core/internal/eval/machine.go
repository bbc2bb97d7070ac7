package eval

import (
	"compress/gzip"
	"crypto/rand"
	"time"

	"throughline/core/internal/cache"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// Machine runs templates. It keeps what must hold still or is slow to make
// from one run to the next. It is not safe for concurrent use.
type Machine struct {
	seed [32]byte
	now  time.Time
	runs int

	keys    map[draw]string
	results *cache.Cache[string, any]
	inline  *cache.Cache[string, parsed[*File]]
	decoded *cache.Cache[string, parsed[*tree.Document]]
	zipper  *gzip.Writer

	// Scratch space, reused by each run.
	out       value.Builder
	stack     []value.Value
	variables []variable
	reads     recorder
}

type parsed[T any] struct {
	result T
	err    error
}

const cachedBytes = 1 << 20

// NewMachine returns a machine with a new, secret seed for its random values.
func NewMachine() *Machine {
	m := &Machine{
		now:     time.Now().Round(0),
		keys:    map[draw]string{},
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

	inputs *inputs
	// unrepeatable is set when inputs cannot stand for the run.
	unrepeatable bool
	stoodIn      bool
	draws        map[draw]int
}

// Run executes a job. Every fault comes back in the output's Failure.
func (m *Machine) Run(job Job) (output *Output) {
	if previous := job.Previous; previous != nil && previous.inputs.unchanged(job.Set, job.Dot) && job.Budget.spend(previous.spent) {
		return previous
	}
	m.runs++
	m.reads.reset()
	m.out, m.stack, m.variables = value.Builder{Bytes: m.out.Bytes[:0], Pieces: m.out.Pieces[:0]}, m.stack[:0], m.variables[:0]
	r := &run{Machine: m, Job: job, id: m.runs, inputs: &inputs{}}
	if job.Previous != nil {
		r.reads.Uses = make([]Read, 0, len(job.Previous.Uses))
		if job.Previous.inputs != nil {
			r.inputs.maps = make([]mapSeen, 0, len(job.Previous.inputs.maps))
		}
	}
	before := *job.Budget
	defer func() {
		if cause := recover(); cause != nil {
			r.reads.add(&value.Trace{Pieces: r.out.Pieces}, Printed)
			output = &Output{Failure: r.failure(cause), StoodIn: r.stoodIn, Reads: r.reads.Reads}
		}
	}()

	template := r.lookup(job.Name)
	r.at = &value.Site{File: template.Source}
	r.share(job.Dot)
	text := withoutNoValue(r.capture(template, value.Of((*value.Table)(job.Dot)), frame{name: job.Name}))
	r.chargeOutput(text)
	output = &Output{Text: text.Text(), StoodIn: r.stoodIn, spent: job.Budget.since(before)}
	if text.Trace != nil {
		output.Pieces = text.Trace.Pieces
	}
	r.reads.add(text.Trace, Printed)
	output.Reads = r.reads.Reads
	if !r.unrepeatable {
		output.inputs = r.inputs
	}
	return output
}

// noValue is what Go prints for nil, and what Helm then removes.
const noValue = "<no value>"

func withoutNoValue(text value.Value) value.Value { return text.Replace("", noValue, "") }
