package tree

import (
	"strings"

	"throughline/core/internal/source"
)

// The largest real documents are CRDs of about 50,000 lines.
const (
	// maxItems bounds CountItems for a YAML document or a values file, before the library reads it.
	maxItems = 300_000
	// maxValues bounds the keys and list items that it then turns out to have.
	maxValues = 100_000
	// maxConfigValues is less, because each value of a values file is also traced and looked up in the chart.
	maxConfigValues = 50_000
	// MaxFileItems bounds CountItems for a JSON file, a file of manifests, and all of a render's output.
	MaxFileItems = 500_000
	// MaxDocuments bounds CountDocuments for one file, and for all of a render's output.
	MaxDocuments = 10_000
)

// tally counts values as if aliases were expanded.
type tally struct{ values, limit int }

func (t *tally) add(values int) (fits bool) {
	t.values += values
	return t.values <= t.limit
}

// Count is the number of keys and list items in n, with aliases expanded.
func (n *Node) Count() int {
	count := len(n.Entries)
	for _, entry := range n.Entries {
		count += entry.Value.Count()
	}
	return count
}

// CountItems is about the most values that a text can hold: each needs one of these marks.
func CountItems(text string) int {
	count := 0
	for i := range len(text) {
		switch text[i] {
		case '\n', ',', '[', '{':
			count++
		case '-', '?':
			if strings.HasPrefix(text[i+1:], " ") {
				count++
			}
		case '\r':
			if !strings.HasPrefix(text[i+1:], "\n") {
				count++
			}
		}
	}
	for _, lineEnd := range [...]string{"\u0085", "\u2028", "\u2029"} {
		count += strings.Count(text, lineEnd)
	}
	return count
}

// CountDocuments counts the --- lines between documents.
func CountDocuments(text string) int { return strings.Count(text, "\n---") }

// CheckFile refuses a file of documents that is too large, however small each of them is.
func CheckFile(file *source.File, items int) error {
	if CountDocuments(file.Text) > MaxDocuments {
		return file.Errorf(file.LineContent(1), "input/too-large", "This file has more than %d documents. Split it.", MaxDocuments)
	}
	return checkItems(file, source.Range{End: len(file.Text)}, items)
}

func checkItems(file *source.File, within source.Range, limit int) error {
	if hasMoreItems(file.Slice(within), limit) {
		return file.Errorf(file.LineContent(file.LineOf(within.Start)), "input/too-large", "This has more than %d lines, commas, dashes and brackets. Split it.", limit)
	}
	return nil
}

func hasMoreItems(text string, limit int) bool { return len(text) > limit && CountItems(text) > limit }
