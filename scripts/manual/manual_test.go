package main

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"throughline/core"
)

const docs = "../../docs"

func allPages(t *testing.T) []*page {
	t.Helper()
	pages, err := readPages(docs)
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func TestGeneratedPagesAreCurrent(t *testing.T) {
	pages, err := generated()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range pages {
		if got, _ := os.ReadFile(filepath.Join(docs, name)); string(got) != want {
			t.Errorf("docs/%s is out of date: run `make docs`", name)
		}
	}
}

func TestEveryPageIsListed(t *testing.T) {
	pages := allPages(t)
	for _, p := range pages {
		if !slices.Contains(contents(pages), p) {
			t.Errorf("docs/index.md does not link to %s.md", p.Name)
		}
	}
}

func TestNoLinkIsDead(t *testing.T) {
	readme, err := readPage("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	pages := allPages(t)
	for _, p := range append(pages, readme) {
		for _, link := range p.links {
			file, id, _ := strings.Cut(link, "#")
			if p == readme {
				file = strings.TrimPrefix(path.Join("..", file), "../docs/")
			}
			i := slices.IndexFunc(pages, func(other *page) bool { return other.Name+".md" == file || file == "" && other == p })
			_, missing := os.Stat(filepath.Join(docs, file))
			switch {
			case strings.Contains(link, "://"):
			case missing != nil, id != "" && (i < 0 || !slices.ContainsFunc(pages[i].sections, func(s section) bool { return s.ID == id })):
				t.Errorf("%s.md links to %s, which is not there", p.Name, link)
			case p != readme && strings.HasPrefix(file, "../"):
				t.Errorf("%s.md links to %s, which is not part of the site", p.Name, link)
			}
		}
	}
}

func TestExamplesShowWhatTheySay(t *testing.T) {
	ran := 0
	for _, p := range allPages(t) {
		for n, example := range p.examples {
			files := fstest.MapFS{}
			for i, name := range example.names {
				files[name] = &fstest.MapFile{Data: []byte(example.texts[i])}
			}
			options := core.Options{Path: example.names[0]}
			if chart, ok := core.Locate(files, "."); ok {
				options = core.Options{Path: chart, Values: example.names[:1]}
			}
			report, err := core.Analyze(files, options)
			if err != nil {
				t.Fatal(err)
			}
			var codes []string
			for _, d := range report.Diagnostics {
				codes = append(codes, d.Code)
			}
			if ran++; !slices.Equal(codes, example.shows) || len(report.Files) == 0 {
				t.Errorf("example %d of %s.md shows %v, not %v: %v", n+1, p.Name, codes, example.shows, report.Diagnostics)
			}
		}
	}
	if ran == 0 {
		t.Error("the manual has no live example")
	}
}
