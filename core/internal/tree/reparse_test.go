package tree_test

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"throughline/core/internal/judge"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

const reparsed = `# head
name: web
empty:
spec:
  labels:
    a: "one"   # note
    b: two
      words

  items:
  - name: x
    port: 80
  - - 1
    - 2
  -
    late: é
  - {k: [1, 2]}
  - plain
  script: |+
    line one

  # less indented
  last: 'q'
tail: >
  folded
`

var insertions = []string{
	"", "x", "1", "é", " ", "  ", "\n", "\r\n", "\r", "\t", ": ", ":", "- ", "#", " # c", `"`, "'", "[", "]", "{", "|", "? ", "&a ", "*a", "!!str ", "!t ", "<<: {z: 1}",
	"\nnew: 1", "\n  new: 1", "\n    new: 1", "new: 1\n", "    b: again\n", "\n  - item", "\n---\n", "\n...\n", "\n%", "\u2028", "\ufeff",
}

// sameParse fails unless a reparse, if there is one, equals a parse from nothing.
func sameParse(t rapid.TB, old *tree.Document, text string) *tree.Document {
	file := &source.File{Text: text}
	got := old.Reparse(file)
	if got == nil {
		return nil
	}
	for _, parse := range []func(*source.File) (*tree.Document, error){tree.ParseAll, tree.ParseValues} {
		if want, err := parse(file); err != nil || len(want.Duplicates) > 0 || !reflect.DeepEqual(got.Root, want.Root) {
			t.Fatalf("%q\nreparsed from\n%q\ndiffers from a parse (%v)", text, old.File.Text, err)
		}
	}
	return got
}

func TestReparseEqualsParse(t *testing.T) {
	start, _ := tree.ParseValues(&source.File{Text: reparsed})
	tried, reused := 0, 0
	judge.Property(t, func(t *rapid.T) {
		doc := start
		for range 40 {
			text := doc.File.Text
			for range rapid.IntRange(1, 2).Draw(t, "changes") {
				from := int(rapid.Uint32().Draw(t, "at")*2654435761>>8) % (len(text) + 1)
				to := min(from+rapid.SampledFrom([]int{0, 0, 1, 3, 20}).Draw(t, "cut"), len(text))
				text = strings.ToValidUTF8(text[:from]+rapid.SampledFrom(insertions).Draw(t, "text")+text[to:], "")
			}
			tried++
			if next := sameParse(t, doc, text); next != nil {
				doc = next
				reused++
			}
		}
	})
	if reused*10 < tried {
		t.Errorf("only %d of %d edits were reparsed", reused, tried)
	}
}

func FuzzReparse(f *testing.F) {
	for _, text := range insertions {
		f.Add(reparsed, uint16(60), uint8(1), text)
	}
	f.Fuzz(func(t *testing.T, old string, at uint16, cut uint8, inserted string) {
		if doc, err := tree.ParseValues(&source.File{Text: old}); err == nil {
			from := int(at) % (len(old) + 1)
			sameParse(t, doc, old[:from]+inserted+old[min(from+int(cut), len(old)):])
		}
	})
}
