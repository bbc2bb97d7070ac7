package source

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// EncodeLike writes text in the encoding that Decode found in original.
func EncodeLike(original, text string) ([]byte, error) {
	for mark, codec := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": unicode.UTF8BOM,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if strings.HasPrefix(original, mark) {
			return codec.NewEncoder().Bytes([]byte(text))
		}
	}
	return []byte(text), nil
}
