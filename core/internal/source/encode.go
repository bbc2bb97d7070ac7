package source

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// EncodeLike writes text in the encoding that Decode found in original.
func EncodeLike(original []byte, text string) ([]byte, error) {
	for mark, codec := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": unicode.UTF8BOM,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if bytes.HasPrefix(original, []byte(mark)) {
			return codec.NewEncoder().Bytes([]byte(text))
		}
	}
	return []byte(text), nil
}
