package core

import (
	"crypto/rand"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"throughline/core/internal/secret"
	"throughline/core/internal/source"
	"throughline/core/packs"
)

// Secret is one secret that WithoutSecrets found, wherever it stands.
type Secret struct {
	// ID is the same for the same files. Pass it to WithoutSecrets to keep the secret.
	ID string `json:"id"`
	// Why names its key, or its kind.
	Why    string `json:"why"`
	Places []Line `json:"places"`
	Kept   bool   `json:"kept"`
}

const schemaName = "values.schema.json"

var keyStores = []string{".p12", ".pfx", ".jks", ".keystore", ".keytab", ".key", ".der"}

// WithoutSecrets returns s with a stand-in for each literal secret, except
// those whose IDs are given, and lists them all. Packed charts are unpacked, so that it sees their files.
func (s Shared) WithoutSecrets(keep ...string) (Shared, []Secret) {
	s = s.asText()
	s.Options.Set, s.Options.SetString, s.Options.SetJSON = slices.Clone(s.Options.Set), slices.Clone(s.Options.SetString), slices.Clone(s.Options.SetJSON)
	var texts []scanned
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		texts = append(texts, scanned{file: &source.File{Path: name, Text: s.Files[name]}, store: func(text string) { s.Files[name] = text }})
	}
	for flag, list := range [...][]string{s.Options.Set, s.Options.SetString, s.Options.SetJSON} {
		for i, text := range list {
			name := [...]string{"--set", "--set-string", "--set-json"}[flag]
			texts = append(texts, scanned{file: &source.File{Path: name, Text: text}, store: func(text string) { list[i] = text }})
		}
	}
	if s.Chart != nil {
		absent := *s.Chart
		s.Chart = &absent
		texts = append(texts, scanned{file: &source.File{Path: "the chart's address", Text: absent.URL}, store: func(text string) { absent.URL = text }})
	}
	found := replaceSecrets(texts, s.markedNames(), keep)
	for _, name := range slices.Sorted(maps.Keys(s.Binary)) {
		if slices.Contains(keyStores, strings.ToLower(path.Ext(name))) {
			store := Secret{ID: name, Why: "a key store", Places: []Line{{File: name, Line: 1}}, Kept: slices.Contains(keep, name)}
			if found = append(found, store); !store.Kept {
				s.Binary[name] = make([]byte, len(s.Binary[name]))
				_, _ = rand.Read(s.Binary[name]) // Documented never to fail.
			}
		}
	}
	return s, found
}

type scanned struct {
	file    *source.File
	matches []secret.Match
	store   func(text string)
}

// Copies of each secret are looked for in every file, so only this many get that.
const maxCopied = 200

func replaceSecrets(texts []scanned, marked, keep []string) []Secret {
	why := map[string]string{}
	for i := range texts {
		// In a schema, a marked name is a property's definition.
		if path.Base(texts[i].file.Path) == schemaName {
			texts[i].matches = secret.Find(texts[i].file, nil)
		} else {
			texts[i].matches = secret.Find(texts[i].file, marked)
		}
		for _, m := range texts[i].matches {
			if text := texts[i].file.Slice(m.Range); why[text] == "" && len(why) < maxCopied {
				why[text] = m.Why
			}
		}
	}
	found, index, standIns := []Secret{}, map[string]int{}, secret.NewStandIns()
	for n, t := range texts {
		for _, known := range slices.Sorted(maps.Keys(why)) {
			t.matches = append(t.matches, secret.Copies(t.file, known, why[known])...)
		}
		replaced := []byte(t.file.Text)
		for _, m := range secret.Apart(t.matches) {
			text := t.file.Slice(m.Range)
			if _, seen := index[text]; !seen {
				id := fmt.Sprintf("%d:%d", n, m.Start)
				index[text], found = len(found), append(found, Secret{ID: id, Why: m.Why, Kept: slices.Contains(keep, id)})
			}
			entry := &found[index[text]]
			if entry.Places = append(entry.Places, Line{File: t.file.Path, Line: t.file.LineOf(m.Start)}); !entry.Kept {
				copy(replaced[m.Start:m.End], standIns.For(text))
			}
		}
		t.store(string(replaced))
	}
	return found
}

// markedNames asks the workspace's schemas and every pack's: a broken config does not say which pack it is for.
func (s Shared) markedNames() []string {
	names := slices.Clone(s.marked)
	for name, text := range s.Files {
		if path.Base(name) == schemaName {
			names = append(names, secret.Marked(text)...)
		}
	}
	if _, isOneFile := s.Files[s.Options.Path]; isOneFile {
		for _, pack := range packs.Names() {
			schema, _ := fs.ReadFile(packs.FS, packs.Prefix+pack+"/"+schemaName) // A library has none.
			names = append(names, secret.Marked(string(schema))...)
		}
	}
	return names
}

// asText returns a copy in which UTF-16 is decoded and charts are unpacked.
func (s Shared) asText() Shared {
	pending := maps.Clone(s.Binary)
	s.Files, s.Binary = maps.Clone(s.Files), nil
	if s.Files == nil {
		s.Files = map[string]string{}
	}
	for room := 4 * MaxLinkBytes; len(pending) > 0; {
		name := slices.Min(slices.Collect(maps.Keys(pending)))
		data := pending[name]
		delete(pending, name)
		if files, err := UnpackChart(name, data); isArchive(name) && err == nil && room > 0 {
			folder := strings.TrimSuffix(strings.TrimSuffix(name, ".tgz"), ".tar.gz")
			if name == s.Options.Path {
				s.Options.Path = folder
			}
			for inner, text := range files {
				room -= len(text)
				pending[folder+"/"+inner] = []byte(text)
			}
		} else {
			s.add(name, data)
		}
	}
	return s
}

// add puts a file among the texts if it is one.
func (s *Shared) add(name string, data []byte) {
	if utf8.Valid(data) {
		s.Files[name] = string(data)
	} else if text, err := DecodeText(data); err == nil && utf8.ValidString(text) {
		s.Files[name] = text
	} else {
		if s.Binary == nil {
			s.Binary = map[string][]byte{}
		}
		s.Binary[name] = data
	}
}
