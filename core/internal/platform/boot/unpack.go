// Package boot reads the data that a server boots with, so that checks can search it for signals.
package boot

import (
	"compress/gzip"
	"encoding/base64"
	"io"
	"strings"
	"unicode/utf8"
)

const (
	maxLayers = 4
	// maxUnpacked bounds what one piece of boot data may unpack to.
	maxUnpacked = 4 << 20
	// Shorter runs of base64's letters are mostly words, and too short for a command.
	shortestRun = 16
	gzipMagic   = "\x1f\x8b"
)

// Data is boot data with its layers undone.
type Data struct {
	// Text is the data itself, and then each text found packed in it.
	Text string
	// Whole is false when something packed could not be read, so that a miss proves nothing.
	Whole bool
}

// Unpack undoes gzip and base64, of the whole and of anything inside it:
// cloud-config's write_files, MIME parts, data URLs and `echo … | base64 -d`.
func Unpack(data string) Data {
	u := unpacker{whole: true}
	u.add(data, 0)
	return Data{u.text.String(), u.whole}
}

type unpacker struct {
	text  strings.Builder
	whole bool
}

func (u *unpacker) add(data string, layer int) {
	switch {
	case layer > 0 && !strings.HasPrefix(data, gzipMagic) && !utf8.ValidString(data):
	case layer > 2*maxLayers || u.text.Len()+len(data) > maxUnpacked:
		u.whole = false
	case strings.HasPrefix(data, gzipMagic):
		u.add(u.gunzip(data), layer+1)
	default:
		u.text.WriteString(data)
		u.text.WriteByte('\n')
		u.addEncoded(data, layer)
	}
}

func (u *unpacker) gunzip(data string) string {
	var text strings.Builder
	reader, err := gzip.NewReader(strings.NewReader(data))
	if err == nil {
		reader.Multistream(false)
		_, err = io.Copy(&text, io.LimitReader(reader, maxUnpacked+1))
	}
	u.whole = u.whole && err == nil && utf8.ValidString(text.String())
	return text.String()
}

func (u *unpacker) addEncoded(text string, layer int) {
	for at := 0; at < len(text) && u.whole; at++ {
		end := runEnd(text, at)
		if end-at >= shortestRun {
			var run string
			run, end = wrappedRun(text, at, end)
			// A run that is not base64 gives what came before its fault, which is rarely text.
			decoded, _ := base64.RawStdEncoding.DecodeString(run)
			u.add(string(decoded), layer+1)
		}
		at = end
	}
}

// wrappedRun follows the run text[start:end] over lines that hold nothing else.
func wrappedRun(text string, start, end int) (string, int) {
	lines := []string{text[start:end]}
	for len(lines[len(lines)-1]) == len(lines[0]) {
		next := len(text) - len(strings.TrimLeft(text[end:], " \t\r\n"))
		nextEnd := runEnd(text, next)
		if !strings.Contains(text[end:next], "\n") || nextEnd == next || nextEnd < len(text) && strings.IndexByte("=\r\n'\"", text[nextEnd]) < 0 {
			break
		}
		lines, end = append(lines, text[next:nextEnd]), nextEnd
	}
	return strings.Join(lines, ""), end
}

func runEnd(text string, at int) int {
	for ; at < len(text); at++ {
		if c := text[at]; (c|0x20 < 'a' || c|0x20 > 'z') && (c < '/' || c > '9') && c != '+' {
			break
		}
	}
	return at
}
