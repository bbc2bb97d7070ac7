package tree

// TooDeepJSON finds the first bracket that opens more than limit levels. It guards
// encoding/json, which recurses 10,000 levels deep: a browser's stack holds far fewer.
func TooDeepJSON(text string, limit int) (offset int, found bool) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				i++
			}
		case c == '[' || c == '{':
			if depth++; depth > limit {
				return i, true
			}
		case c == ']' || c == '}':
			depth--
		}
	}
	return 0, false
}
