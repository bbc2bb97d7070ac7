package eval

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"math"
	"slices"

	"throughline/core/internal/value"
)

func toBase64(r *run, args []value.Value) value.Value {
	text := r.text(args[0])
	r.step(len(text) / 128)
	encoded := base64.StdEncoding.EncodeToString([]byte(text))
	return sharedOut(args[0], encoded, value.Printed, base64.StdEncoding.EncodedLen)
}

func gzipBase64(r *run, args []value.Value) value.Value {
	v := r.asTyped(args[0])
	text := v.Text()
	r.step(len(text) / 8)
	encoded, _ := remember(r.results, "gzipBase64", []value.Value{v}, func() any { return r.zip(text) }).(string)
	if v.Trace == nil {
		return value.Of(encoded)
	}
	bits := compressedBits(text)
	return sharedOut(v, encoded, value.Estimated, func(offset int) int {
		return int(math.Round(float64(len(encoded)) * float64(bits[offset]) / float64(max(bits[len(text)], 1))))
	})
}

// zip keeps its writer, which takes a megabyte to make. Writing to memory cannot fail.
func (m *Machine) zip(text string) string {
	var zipped bytes.Buffer
	if m.zipper == nil {
		m.zipper = gzip.NewWriter(nil)
	}
	m.zipper.Reset(&zipped)
	_, _ = m.zipper.Write([]byte(text))
	_ = m.zipper.Close()
	return base64.StdEncoding.EncodeToString(zipped.Bytes())
}

// sharedOut gives each config value in v its stretch of an encoding of v.
func sharedOut(v value.Value, encoded string, role value.Role, move func(offset int) int) value.Value {
	shared := v.Rewritten(encoded, move)
	if shared.Trace == nil {
		return shared
	}
	pieces := slices.DeleteFunc(shared.Trace.Pieces, func(piece value.Piece) bool { return piece.Trace == nil })
	if len(pieces) == 0 {
		return value.Of(encoded)
	}
	for i := range pieces {
		piece := &pieces[i]
		if piece.Site = nil; piece.Role != value.Key && piece.Role != value.Estimated {
			piece.Role = role
		}
		if piece.Trace.Exact {
			piece.Trace = &value.Trace{Origins: piece.Trace.Origins, Losses: piece.Trace.Losses}
		}
	}
	shared.Trace.Pieces = pieces
	return shared
}

// compressedBits estimates what each prefix of text costs in deflate: a repeat
// of earlier text has a fixed price, and any other byte costs by its rarity.
func compressedBits(text string) []float32 {
	const shortest, longest, window, repeatBits, hashBits = 4, 258, 32 << 10, 20, 12
	var counts [256]float64
	for i := range len(text) {
		counts[text[i]]++
	}
	var byteBits [256]float64
	for c, count := range counts {
		if count > 0 {
			byteBits[c] = max(math.Log2(float64(len(text))/count), 1)
		}
	}
	var lastSeen [1 << hashBits]int32
	bits, total := make([]float32, 1, len(text)+1), 0.0
	for at := 0; at < len(text); {
		size, each := 1, byteBits[text[at]]
		if at+shortest <= len(text) {
			slot := &lastSeen[(uint32(text[at])|uint32(text[at+1])<<8|uint32(text[at+2])<<16|uint32(text[at+3])<<24)*2654435761>>(32-hashBits)]
			from, same := int(*slot), 0
			for from < at && at-from <= window && same < longest && at+same < len(text) && text[from+same] == text[at+same] {
				same++
			}
			if *slot = int32(at); same >= shortest {
				size, each = same, repeatBits/float64(same)
			}
		}
		for range size {
			total += each
			bits = append(bits, float32(total))
		}
		at += size
	}
	return bits
}
