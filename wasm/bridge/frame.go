package bridge

import (
	"encoding/binary"
	"encoding/json"
)

// A frame is a run of little-endian 32-bit numbers and length-prefixed texts.
// web/src/engine/frame.ts is its other end. Spans and file contents go this
// way because JSON would cost more than the render that made them.

const usualNames = 64

type writer struct {
	data  []byte
	names map[string]int
}

// reset starts a new frame in the memory of the last one.
func (w *writer) reset() {
	w.data = w.data[:0]
	w.names = make(map[string]int, min(len(w.names), usualNames))
}

func (w *writer) number(n int) {
	w.data = binary.LittleEndian.AppendUint32(w.data, uint32(n))
}

func (w *writer) flag(set bool) {
	if set {
		w.number(1)
	} else {
		w.number(0)
	}
}

func (w *writer) text(s string) {
	w.number(len(s))
	w.data = append(w.data, s...)
}

// name writes a text that repeats: its index in the frame, then the text if it is new.
func (w *writer) name(s string) {
	if index, known := w.names[s]; known {
		w.number(index)
		return
	}
	w.number(len(w.names))
	w.names[s] = len(w.names)
	w.text(s)
}

func (w *writer) nameList(list []string) {
	w.number(len(list))
	for _, s := range list {
		w.name(s)
	}
}

func (w *writer) json(v any) error {
	data, err := json.Marshal(v)
	w.number(len(data))
	w.data = append(w.data, data...)
	return err
}

func (w *writer) files(files []file) {
	w.number(len(files))
	for _, f := range files {
		w.text(f.path)
		w.text(string(f.data))
	}
}

// reader panics on a frame that is cut short: only the page's client writes one.
type reader struct{ data []byte }

func (r *reader) number() int {
	n := binary.LittleEndian.Uint32(r.data)
	r.data = r.data[4:]
	return int(n)
}

func (r *reader) bytes() []byte {
	size := r.number()
	data := r.data[:size]
	r.data = r.data[size:]
	return data
}

func (r *reader) files() []file {
	files := []file{}
	for range r.number() {
		files = append(files, file{path: string(r.bytes()), data: r.bytes()})
	}
	return files
}
