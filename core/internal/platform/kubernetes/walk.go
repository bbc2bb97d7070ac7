package kubernetes

import (
	"slices"
	"sync"

	"throughline/core/internal/check"
	"throughline/core/internal/tree"
)

// walker checks one document against its kind.
type walker struct {
	doc    *tree.Document
	result check.Result
	kind   kind
	place
	// underOpen is true below a type that preserves unknown fields.
	underOpen bool
	// fullest has a slot for each limit. It and measures keep their memory between documents.
	fullest  [limitCount]reading
	measures []check.Measure
}

// place is where a walker stands. It becomes text only when something is reported there.
type place struct {
	// path leads from the document's root, and its first objectDepth entries lead to object.
	path        []*tree.Entry
	object      *tree.Node
	objectDepth int
	// title is the object's.
	title string
}

var walkers = sync.Pool{New: func() any { return new(walker) }}

// Check finds unknown fields and wrong types in one document, or in each item of a List.
// It measures whatever is at 90% of its limit or more, and otherwise the fullest for each limit.
// A kind or API version that k does not know is left alone.
func (k *Kinds) Check(doc *tree.Document) check.Result {
	w := walkers.Get().(*walker)
	defer walkers.Put(w)
	w.doc, w.result = doc, check.Result{}
	w.checkObject(k, doc.Root)
	w.reportFullest()
	w.result.Measures, w.measures = slices.Clone(w.measures), w.measures[:0]
	return w.result
}

func (w *walker) checkObject(kinds *Kinds, object *tree.Node) {
	if items := listItems(object); items != nil {
		w.enter(items)
		w.each(items.Value, func(item *tree.Entry) { w.checkObject(kinds, item.Value) })
		w.leave()
		return
	}
	id := idOf(object)
	if found, ok := kinds.find(id); ok {
		w.kind, w.place = found, place{w.path, object, len(w.path), title(object)}
		w.measureObject(id)
		w.walk(found.root, object)
	}
}

func (w *walker) walk(s *shape, n *tree.Node) {
	switch s = s.loaded(); {
	case n.Kind == tree.Null:
		if s.refusesNull {
			w.reportNull(s)
		}
	case !s.form.accepts(n):
		w.reportMismatch(s, n)
	case s.form == listForm || s.form == mapForm:
		wasUnderOpen := w.underOpen
		w.underOpen = wasUnderOpen || s.open
		w.each(n, func(entry *tree.Entry) {
			child := s.child(entry.Key)
			if child.shape == nil {
				w.reportDropped(s, n)
				return
			}
			if child.measure != nil {
				child.measure(w, entry.Value)
			}
			w.walk(child.shape, entry.Value)
		})
		w.underOpen = wasUnderOpen
	}
}

// each stands on every entry of n in turn.
func (p *place) each(n *tree.Node, visit func(*tree.Entry)) {
	for i := range n.Entries {
		p.enter(&n.Entries[i])
		visit(&n.Entries[i])
		p.leave()
	}
}

// at stands on the entry that keys lead to from n, if there is one.
func (p *place) at(n *tree.Node, visit func(*tree.Node), keys ...string) {
	if len(keys) == 0 {
		visit(n)
	} else if entry := n.Entry(keys[0]); entry != nil {
		p.enter(entry)
		p.at(entry.Value, visit, keys[1:]...)
		p.leave()
	}
}

func (p *place) enter(entry *tree.Entry) { p.path = append(p.path, entry) }
func (p *place) leave()                  { p.path = p.path[:len(p.path)-1] }
func (p *place) entry() *tree.Entry      { return p.path[len(p.path)-1] }

func (p *place) keys() []string {
	keys := make([]string, len(p.path))
	for i, entry := range p.path {
		keys[i] = entry.Key
	}
	return keys
}

func (p *place) pointer() string { return tree.Pointer(p.keys()) }

// field is the path within the object, as people say it.
func (p *place) field() string { return tree.Dotted(p.keys()[p.objectDepth:]) }
