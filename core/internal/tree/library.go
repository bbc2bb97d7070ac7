package tree

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"strings"

	"go.yaml.in/yaml/v3"

	"throughline/core/internal/source"
)

// A shorter text cannot nest deep enough to matter.
const shallowText = 1024

// readYAML is the one call into the YAML library.
func readYAML(text string) (*yaml.Node, error) {
	var node yaml.Node
	if len(text) <= shallowText {
		return &node, yaml.Unmarshal([]byte(text), &node)
	}
	if err := yaml.NewDecoder(yielding{strings.NewReader(text)}).Decode(&node); !errors.Is(err, io.EOF) {
		return &node, err
	}
	return &node, nil
}

// yielding keeps the library's recursion from overflowing a browser's stack, which a yield empties.
type yielding struct{ io.Reader }

func (y yielding) Read(buffer []byte) (int, error) {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
	return y.Reader.Read(buffer)
}

// lastLineRead is how far the library gets before it gives up.
func lastLineRead(file *source.File, within source.Range) int {
	reader := &lineByLine{file.Slice(within)}
	_ = yaml.NewDecoder(yielding{reader}).Decode(new(yaml.Node)) // Its error is known already.
	return file.LineOf(max(within.End-len(reader.rest)-1, within.Start))
}

type lineByLine struct{ rest string }

func (l *lineByLine) Read(buffer []byte) (int, error) {
	if l.rest == "" {
		return 0, io.EOF
	}
	size := copy(buffer, l.rest)
	if end := bytes.IndexByte(buffer[:size], '\n'); end >= 0 {
		size = end + 1
	}
	l.rest = l.rest[size:]
	return size, nil
}

// LibraryError returns the library's own words for a text that does not parse, which Helm shows to templates.
func LibraryError(text string) error {
	_, err := readYAML(text)
	return err
}
