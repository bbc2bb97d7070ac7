package secret

import (
	"bytes"
	"compress/flate"
	cryptorand "crypto/rand"
	"encoding/base64"
	"math/rand/v2"
	"regexp"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"throughline/core/internal/pattern"
	"throughline/core/internal/tree"
)

// StandIns makes texts that owe nothing to a secret but its length, its kind
// of characters and how well it compresses. Equal secrets get equal stand-ins.
type StandIns struct {
	random *rand.Rand
	made   map[string]string
	taken  map[string]bool
}

// NewStandIns returns a maker with a seed of its own.
func NewStandIns() *StandIns {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // Documented never to fail.
	return &StandIns{random: rand.New(rand.NewChaCha8(seed)), made: map[string]string{}, taken: map[string]bool{}}
}

// For returns the stand-in for a secret, as it is written in its file.
func (s *StandIns) For(secret string) string {
	const tries = 8
	if _, known := s.made[secret]; !known {
		standIn := s.make(secret)
		for i := 0; i < tries && (standIn == secret || s.taken[standIn]); i++ {
			standIn = s.make(secret)
		}
		s.made[secret], s.taken[standIn] = standIn, true
	}
	return s.made[secret]
}

var (
	hexOrUUID = pattern.Lazy(`^([0-9a-f]{16,}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$`)
	hyphen    = pattern.Lazy(`-`)
	upperCase = pattern.Lazy(`^[A-Z0-9]+$`)
	// syntax is what holds a value in its place in a file: blanks, escapes, quotes, comment marks, PEM's armour and base64's padding.
	syntax = pattern.Lazy(`(?m)-----[A-Z ]+-----|\\u[0-9a-fA-F]{4}|\\.|^[ \t]*#|["']|:?\s+#?|=+$|^[^\w\s]`)
)

const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

func (s *StandIns) make(secret string) string {
	decoded, err := base64.StdEncoding.Strict().DecodeString(secret)
	switch isText := utf8.Valid(decoded) && !strings.ContainsFunc(string(decoded), func(r rune) bool { return !unicode.IsPrint(r) && !unicode.IsSpace(r) }); {
	case tree.Resolve(secret).Kind == tree.Number:
		return s.number(secret)
	case hexOrUUID().MatchString(secret):
		return s.fill(secret, "abcdef0123456789", hyphen())
	case err == nil && isText && len(secret) >= 8 && !strings.ContainsAny(secret, "\r\n"):
		return base64.StdEncoding.EncodeToString([]byte(s.For(string(decoded))))
	case upperCase().MatchString(secret):
		return s.fill(secret, alphanumeric[26:], syntax())
	case strings.ToLower(secret) == secret:
		return s.fill(secret, alphanumeric[:26]+alphanumeric[52:], syntax())
	}
	return s.fill(secret, alphanumeric, syntax())
}

// number keeps what decides how YAML reads it, and how it prints again: signs, a leading zero, and one that ends a fraction.
func (s *StandIns) number(secret string) string {
	digits := []byte(secret)
	isFraction := strings.Contains(secret, ".")
	for i, c := range digits {
		if c >= '0' && c <= '9' && (c != '0' || i > 0 && (!isFraction || i < len(digits)-1)) && !strings.ContainsAny(secret[:i], "eE") {
			digits[i] = "1234567"[s.random.IntN(7)]
		}
	}
	return string(digits)
}

// A shorter text does not compress, whatever it holds.
const compressible = 64

// fill replaces all that keep does not match. Where the secret compresses well, the random part repeats.
func (s *StandIns) fill(secret, alphabet string, keep *regexp.Regexp) string {
	noise := make([]byte, len(secret))
	for i := range noise {
		noise[i] = alphabet[s.random.IntN(len(alphabet))]
	}
	// With this first letter, it is no number and no boolean.
	noise[0] = alphabet[s.random.IntN(4)]
	kept := keep.FindAllStringIndex(secret, -1)
	build := func(period int) string {
		text := make([]byte, 0, len(secret))
		for i, r := range secret {
			if size := utf8.RuneLen(r); r != utf8.RuneError && size > 1 {
				text = append(text, [...]string{2: "é", 3: "€", 4: "😀"}[size]...)
			} else {
				for len(text) <= i || r == utf8.RuneError && len(text) < len(secret) && !utf8.RuneStart(secret[len(text)]) {
					text = append(text, noise[len(text)%period])
				}
			}
		}
		for _, r := range kept {
			copy(text[r[0]:], secret[r[0]:r[1]])
		}
		return string(text)
	}
	if len(secret) < compressible {
		return build(len(secret))
	}
	want := compressedSize(secret)
	return build(1 + sort.Search(len(secret)-1, func(i int) bool { return compressedSize(build(i+1)) >= want }))
}

func compressedSize(text string) int {
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.DefaultCompression) // The level is the package's own, and a buffer takes everything.
	_, _ = packer.Write([]byte(text))
	_ = packer.Close()
	return packed.Len()
}
