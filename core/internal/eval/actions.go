package eval

import (
	"strings"

	"throughline/core/internal/source"
)

// The parser recurses once for each open block, and a browser's stack is small.
const maxBlockNesting = 200

// ActionAt returns the whole {{ … }} around an offset.
func ActionAt(file *source.File, offset int) source.Range {
	start := max(strings.LastIndex(file.Text[:min(offset+2, len(file.Text))], "{{"), 0)
	return source.Range{Start: start, End: actionEnd(file.Text, max(offset, start))}
}

// actionEnd returns the offset after the }} that closes the action at offset.
func actionEnd(text string, offset int) int {
	var quote byte
	for i := offset; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && quote != '`' && c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '`' || c == '\'':
			quote = c
		case c == '/' && strings.HasPrefix(text[i:], "/*"):
			i += max(strings.Index(text[i:], "*/"), 0)
		case c == '}' && strings.HasPrefix(text[i:], "}}"):
			return i + 2
		}
	}
	return len(text)
}

// openBlocks returns the offsets of the blocks that are open at the end of
// text, or where they first nest too deep. Each `else if` nests once more.
func openBlocks(text string) []int {
	var open []int
	for at := 0; len(open) <= maxBlockNesting; {
		next := strings.Index(text[at:], "{{")
		if next < 0 {
			break
		}
		start := at + next
		at = actionEnd(text, start)
		switch word, rest := firstWord(strings.TrimPrefix(text[start+2:at], "-")); word {
		case "if", "range", "with", "define", "block":
			open = append(open, start)
		case "else":
			if chained, _ := firstWord(rest); chained != "" && len(open) > 0 {
				open = append(open, open[len(open)-1])
			}
		case "end":
			for closed := len(open) - 1; len(open) > 0 && open[len(open)-1] == open[:closed+1][closed]; {
				open = open[:len(open)-1]
			}
		}
	}
	return open
}

func firstWord(text string) (word, rest string) {
	text = strings.TrimLeft(text, " \t\r\n")
	end := 0
	for end < len(text) && text[end] >= 'a' && text[end] <= 'z' {
		end++
	}
	return text[:end], text[end:]
}

func checkNesting(file *source.File) error {
	if strings.Count(file.Text, "{{") <= maxBlockNesting {
		return nil
	}
	if open := openBlocks(file.Text); len(open) > maxBlockNesting {
		return file.Errorf(ActionAt(file, open[maxBlockNesting]), "input/too-deep", "Blocks nest more than %d levels deep here.", maxBlockNesting)
	}
	return nil
}
