package core

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"throughline/core/internal/pattern"
)

// Shared is the state that a link holds. Its JSON is version 1 of the format,
// which every later release must open: add fields, and never change one.
type Shared struct {
	// Files are texts, and Binary the files that are not UTF-8, by their relative paths.
	Files  map[string]string `json:"files"`
	Binary map[string][]byte `json:"binary,omitempty"`
	// Options name a built-in pack, if any, so a link holds none of its files.
	Options  Options   `json:"options"`
	Selected *Position `json:"selected,omitempty"`
	// Chart is set when the chart at Options.Path is not among the files.
	Chart *AbsentChart `json:"chart,omitempty"`

	// marked are the names that an absent chart's schemas mark as secret.
	marked []string
}

// AbsentChart is a chart that a link leaves out, or names by its address.
type AbsentChart struct {
	Name string `json:"name,omitempty"`
	// URL is that of a .tgz, and Digest "sha256:" and the hex digest of its bytes.
	URL    string `json:"url,omitempty"`
	Digest string `json:"digest,omitempty"`
}

const (
	linkPrefix = "#v1."
	// MaxLinkBytes is the most JSON that a link may unpack to.
	MaxLinkBytes = 16 << 20
	// maxLinkItems bounds a link's files and options together.
	maxLinkItems = 10_000
	// maxPathDepth leaves room for a chart's folder around its deepest file.
	maxPathDepth = 100
)

// Deflate has no checksum, so the JSON ends in one of all that comes before it.
const sumFormat = `,"sum":"%08x"}`

var (
	linkVersion = pattern.Lazy(`^v([0-9]+)\.`)

	errCutLink     = errors.New("this link is cut short; ask for it again, or for the workspace as a file")
	errDamagedLink = errors.New("this link is damaged; ask for it again, or for the workspace as a file")
	errLargeLink   = fmt.Errorf("a link holds at most %d MiB, and this one is larger", MaxLinkBytes>>20)
)

// Link returns the fragment, with its #. It takes no secret out: see [Shared.WithoutSecrets].
func (s Shared) Link() (string, error) {
	var text, packed bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := errors.Join(s.validate(), encoder.Encode(s)); err != nil {
		return "", err
	}
	body := bytes.TrimSuffix(text.Bytes(), []byte("}\n"))
	if body = fmt.Appendf(body, sumFormat, crc32.ChecksumIEEE(body)); len(body) > MaxLinkBytes {
		return "", errLargeLink
	}
	packer, _ := flate.NewWriter(&packed, flate.DefaultCompression) // The level is the package's own.
	_, err := packer.Write(body)
	err = errors.Join(err, packer.Close())
	return linkPrefix + base64.RawURLEncoding.EncodeToString(packed.Bytes()), err
}

// OpenLink reads a link, or just its fragment. What it returns is untrusted text.
func OpenLink(link string) (Shared, error) {
	fragment := strings.Join(strings.Fields(link[strings.IndexByte(link, '#')+1:]), "")
	switch version := linkVersion().FindStringSubmatch(fragment); {
	case version == nil:
		return Shared{}, errors.New("this is not a Throughline link")
	case version[1] != "1":
		return Shared{}, errors.New("this link was made by a newer Throughline; reload the page, or update the program")
	}
	// A sentence may end right after a link.
	encoded := strings.TrimRight(fragment[len(linkPrefix)-1:], ".,;:!?)]>=")
	if len(encoded)%4 == 1 {
		return Shared{}, errCutLink
	}
	packed, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil {
		return Shared{}, errDamagedLink
	}
	text, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), MaxLinkBytes+1))
	switch {
	case len(text) > MaxLinkBytes:
		return Shared{}, errLargeLink
	case errors.Is(err, io.ErrUnexpectedEOF):
		return Shared{}, errCutLink
	case err != nil:
		return Shared{}, errDamagedLink
	}
	return decodeShared(text)
}

func decodeShared(text []byte) (Shared, error) {
	var stored struct {
		Shared
		Sum string `json:"sum"`
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&stored) != nil || decoder.More() {
		return Shared{}, errDamagedLink
	}
	if body := max(len(text)-len(fmt.Sprintf(sumFormat, 0)), 0); stored.Sum != "" && string(text[body:]) != fmt.Sprintf(sumFormat, crc32.ChecksumIEEE(text[:body])) {
		return Shared{}, errDamagedLink
	}
	if err := stored.validate(); err != nil {
		return Shared{}, err
	}
	return stored.Shared, nil
}

// IsPlainPath reports whether a workspace can hold a file of that name: it stays inside, and is not absurdly deep.
func IsPlainPath(name string) bool {
	return fs.ValidPath(name) && strings.Count(name, "/") <= maxPathDepth
}

func (s Shared) validate() error {
	o := s.Options
	if len(s.Files)+len(s.Binary)+len(o.Values)+len(o.CRDs)+len(o.Set)+len(o.SetString)+len(o.SetJSON)+len(o.APIVersions) > maxLinkItems {
		return fmt.Errorf("a link holds at most %d files and options", maxLinkItems)
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(s.Files)), slices.Collect(maps.Keys(s.Binary)), o.Values, o.CRDs, []string{o.Path}) {
		if !IsPlainPath(name) {
			return fmt.Errorf("a link cannot hold the path %.200q", name)
		}
	}
	if c := s.Chart; c != nil && c.URL != "" && !strings.HasPrefix(c.URL, "https://") && !strings.HasPrefix(c.URL, "http://") {
		return errors.New("a chart's address must start with https:// or http://")
	}
	return nil
}
