package tree

import (
	"errors"
	"io"
	"runtime"
	"strings"

	"go.yaml.in/yaml/v3"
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

// LibraryError returns the library's own words for a text that does not parse, which Helm shows to templates.
func LibraryError(text string) error {
	_, err := readYAML(text)
	return err
}
