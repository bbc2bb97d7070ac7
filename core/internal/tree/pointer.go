package tree

import (
	"strconv"
	"strings"
)

var (
	escapeToken   = strings.NewReplacer("~", "~0", "/", "~1")
	unescapeToken = strings.NewReplacer("~1", "/", "~0", "~")
)

// Child extends an RFC 6901 pointer by one key.
func Child(pointer, key string) string {
	if strings.ContainsAny(key, "~/") {
		key = escapeToken.Replace(key)
	}
	return pointer + "/" + key
}

// Pointer joins keys into an RFC 6901 pointer.
func Pointer(path []string) string {
	pointer := ""
	for _, key := range path {
		pointer = Child(pointer, key)
	}
	return pointer
}

// Path splits an RFC 6901 pointer into its keys.
func Path(pointer string) []string {
	path := strings.Split(pointer, "/")[1:]
	for i, token := range path {
		if strings.Contains(token, "~") {
			path[i] = unescapeToken.Replace(token)
		}
	}
	return path
}

// Within reports whether pointer is block itself or lies under it.
func Within(pointer, block string) bool {
	rest, ok := strings.CutPrefix(pointer, block)
	return ok && (rest == "" || rest[0] == '/')
}

// Index reads a key as a list's index.
func Index(key string) (int, bool) {
	if key == "" || key[0] < '0' || key[0] > '9' {
		return 0, false
	}
	index, err := strconv.Atoi(key)
	return index, err == nil
}

// Dotted writes a path the way people say it: nodepools[0].rootSize.
func Dotted(path []string) string {
	var text strings.Builder
	for i, key := range path {
		if _, isIndex := Index(key); isIndex && i > 0 {
			text.WriteString("[" + key + "]")
			continue
		}
		if i > 0 {
			text.WriteByte('.')
		}
		if key == "" || strings.ContainsAny(key, ". \n") {
			key = strconv.Quote(key)
		}
		text.WriteString(key)
	}
	return text.String()
}
