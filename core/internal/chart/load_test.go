package chart

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/mem"
	"pgregory.net/rapid"

	"throughline/core/internal/judge"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

func tgz(texts files) string {
	var out bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	archive := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		_ = archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(texts[name]))})
		_, _ = archive.Write([]byte(texts[name]))
	}
	_, _ = archive.Close(), zipped.Close()
	return out.String()
}

func sample() files {
	return files{
		"app/Chart.yaml":       chartYAML("app", "dependencies: [{name: db, version: '*', condition: db.enabled, tags: [back]}]"),
		"app/values.yaml":      "\uFEFFa: {b: 1}\nglobal: {x: {w: {z: 1}}}",
		"app/templates/a.yaml": "\xff\xfea\x00",
		"app/logo.bin":         "\xff\xfe\x00",
		"app/charts/db.tgz":    tgz(files{"db/Chart.yaml": chartYAML("db", ""), "db/templates/db.yaml": "db", "db/values.yaml": "port: 1"}),
	}
}

func TestLoadNamesAndDecodesFiles(t *testing.T) {
	c := mustLoad(t, sample())
	if got := c.Templates[0]; got.Name != "templates/a.yaml" || got.Path != "app/templates/a.yaml" || got.Text != "a" || got.ReadOnly {
		t.Errorf("template: %+v", got.File)
	}
	if got := c.Files[0]; got.Text != "\xff\xfe\x00" {
		t.Errorf("other files must keep their bytes: %q", got.Text)
	}
	if got := c.Subcharts[0].Templates[0]; got.Path != "app/charts/db.tgz/templates/db.yaml" || !got.ReadOnly {
		t.Errorf("template in an archive: %+v", got.File)
	}
}

func TestLoadFromHackpadRoot(t *testing.T) {
	fsys, _ := mem.NewFS()
	err := errors.Join(fsys.MkdirAll("templates", 0o700),
		hackpadfs.WriteFullFile(fsys, "Chart.yaml", []byte(chartYAML("app", "")), 0o600),
		hackpadfs.WriteFullFile(fsys, "templates/a.yaml", []byte("a"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	if c, err := new(Loader).Load(fsys, "."); err != nil || c.Templates[0].Path != "templates/a.yaml" || c.Defaults.Values.Len() != 0 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestUnchangedContentKeepsItsPointers(t *testing.T) {
	var l Loader
	texts := sample()
	first, _ := l.Load(memory(texts), "app")
	if again, _ := l.Load(memory(texts), "app"); again != first {
		t.Error("nothing changed, but the chart is new")
	}
	if again, err := l.Reload(nil, "app", []string{"my.yaml", "apple/x"}); again != first || err != nil {
		t.Error("a change outside the chart must need no file system")
	}
	texts["app/templates/b.yaml"] = "b"
	loaded, _ := l.Load(memory(texts), "app")
	tried, _ := first.WithText("app/logo.bin", "new")
	for _, c := range []*Chart{loaded, tried} {
		if c == first || c.Templates[0] != first.Templates[0] || c.Defaults != first.Defaults || c.Subcharts[0] != first.Subcharts[0] || c.memo != first.memo {
			t.Error("one edit must give a new chart that shares the rest")
		}
	}
	if tried.Files[0].Text != "new" || first.Files[0].Text == "new" {
		t.Error("WithText must change the copy only")
	}
	_, err := first.WithText("app/values.yaml", "a: 1\nb: [")
	wantFault(t, err, "syntax/yaml", "app/values.yaml", 2)
}

func outline(c *Chart, err error) string {
	if err != nil {
		return err.Error()
	}
	parts := []string{c.Metadata.Name, c.Defaults.Doc.File.Text}
	for _, file := range slices.Concat(c.Templates, c.Files) {
		parts = append(parts, file.Path, file.Text)
	}
	for _, sub := range c.Subcharts {
		parts = append(parts, outline(sub, nil))
	}
	return fmt.Sprint(parts)
}

func TestReloadEqualsLoad(t *testing.T) {
	names := []string{"values.yaml", "templates/a.yaml", "templates/.swap", "x/y/z", ".helmignore", "charts/db.tgz", "charts/s/Chart.yaml", "charts/s/values.yaml"}
	contents := []string{"a: 1", chartYAML("s", ""), "x/", "", sample()["app/charts/db.tgz"]}
	judge.Property(t, func(t *rapid.T) {
		var l Loader
		texts := sample()
		for range 12 {
			name := "app/" + rapid.SampledFrom(names).Draw(t, "name")
			if rapid.Bool().Draw(t, "write") {
				texts[name] = rapid.SampledFrom(contents).Draw(t, "content")
			} else {
				delete(texts, name)
			}
			changed := rapid.SampledFrom([]string{name, "./" + name, filepath.Dir(name)}).Draw(t, "changed")
			if got, want := outline(l.Reload(memory(texts), "app", []string{changed})), outline(new(Loader).Load(memory(texts), "app")); got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	})
}

func TestFaultsHaveAPlace(t *testing.T) {
	big := strings.Repeat("0", source.MaxSize)
	heavy := files{"s/Chart.yaml": chartYAML("s", "")}
	for i := range 11 {
		heavy[fmt.Sprint("s/", i)] = big
	}
	half := tgz(heavy)
	for _, c := range []struct {
		texts      files
		code, file string
		line       int
	}{
		{files{"app/Chart.yaml": "name: a\nversion: x"}, "input/chart", "app/Chart.yaml", 2},
		{files{"app/requirements.yaml": "dependencies:\n- name: db\n- name: db"}, "input/chart", "app/requirements.yaml", 3},
		{files{"app/requirements.yaml": "dependencies:\n- name: db\n- name: gone"}, "input/missing-dependency", "app/requirements.yaml", 3},
		{files{"app/values.yaml": "a: 1\ndb: false"}, "input/subchart-values", "app/values.yaml", 2},
		{files{"app/.helmignore": "a\n[b"}, "syntax/helmignore", "app/.helmignore", 2},
		{files{"app/big": big + "0"}, "input/too-large", "app/big", 1},
		{files{"app/charts/db.tgz": tgz(files{"db/big": big + "0"})}, "input/too-large", "app/charts/db.tgz/big", 1},
		{files{"app/charts/a.tgz": half, "app/charts/b.tgz": half}, "input/too-large", "app/charts/b.tgz", 1},
		{files{"app/charts/db.tgz": "text"}, "input/archive", "app/charts/db.tgz", 1},
		{files{"app/charts/db.tgz": ""}, "input/archive", "app/charts/db.tgz", 1},
		{files{"app/charts/db.tgz": tgz(files{"db/../../x": ""})}, "input/archive", "app/charts/db.tgz", 1},
		{files{"app/charts/db.tgz": tgz(files{"db//x": ""})}, "input/archive", "app/charts/db.tgz", 1},
		{files{"app/charts/db.tgz": tgz(files{`db\C:\x`: ""})}, "input/archive", "app/charts/db.tgz", 1},
		{files{"app/Chart.yaml": chartYAML("app", "dependencies:\n- {name: db, import-values: [{child: a, parent: p}, {child: a, parent: p.q}]}"), "app/values.yaml": "db: {a: {b: 1}}"},
			"input/too-large", "app/Chart.yaml", 4},
	} {
		texts := sample()
		maps.Copy(texts, c.texts)
		loaded, err := new(Loader).Load(memory(texts), "app")
		if err == nil {
			_, err = Resolve(loaded, nil)
		}
		wantFault(t, err, c.code, c.file, c.line)
	}
	if _, err := new(Loader).Load(memory(nil), "gone"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing path must give the plain error, not %v", err)
	}
}

func TestSymbolicLinks(t *testing.T) {
	dir := judge.WriteFiles(t, files{"app/Chart.yaml": chartYAML("app", ""), "shared/a.yaml": "a"})
	if err := os.Symlink("../shared", filepath.Join(dir, "app/templates")); err != nil {
		t.Skip(err)
	}
	if c, err := new(Loader).Load(os.DirFS(dir), "app"); err != nil || len(c.Templates) != 1 {
		t.Fatalf("got %+v, %v", c, err)
	}
	if err := errors.Join(os.Symlink(".", filepath.Join(dir, "app/a")), os.Symlink(".", filepath.Join(dir, "app/b"))); err != nil {
		t.Fatal(err)
	}
	if _, err := new(Loader).Load(os.DirFS(dir), "app"); !errors.As(err, new(*report.Diagnostic)) {
		t.Errorf("a loop must be refused, but got %v", err)
	}
}

func FuzzArchive(f *testing.F) {
	for _, packed := range []string{tgz(files{"a/Chart.yaml": chartYAML("a", ""), "a/b": ""}), tgz(files{"a/../b": ""})} {
		var plain bytes.Buffer
		unzipped, _ := gzip.NewReader(strings.NewReader(packed))
		_, _ = plain.ReadFrom(unzipped)
		f.Add(plain.Bytes())
	}
	zipped, _ := gzip.NewWriterLevel(nil, gzip.NoCompression)
	f.Fuzz(func(t *testing.T, archive []byte) {
		var packed bytes.Buffer
		zipped.Reset(&packed)
		_, _ = zipped.Write(archive)
		_ = zipped.Close()
		c, err := new(Loader).Load(memory(files{"a.tgz": packed.String()}), "a.tgz")
		if err != nil {
			if !errors.As(err, new(*report.Diagnostic)) {
				t.Fatalf("an error with no place: %v", err)
			}
			return
		}
		for _, file := range slices.Concat(c.Templates, c.Files) {
			if !filepath.IsLocal(file.Name) || !file.ReadOnly {
				t.Fatalf("%q is unsafe", file.Name)
			}
		}
	})
}

func FuzzIgnore(f *testing.F) {
	f.Add("# c\r\n*.bak\n!/a/[b-c]/\n", "a/b")
	f.Fuzz(func(t *testing.T, text, name string) {
		file := &source.File{Text: text}
		rules, err := parseIgnore(file)
		if d := (*report.Diagnostic)(nil); errors.As(err, &d) && d.At.Line <= file.LineCount() {
			return
		}
		if !rules.ignores("templates/.swap", false) || rules[:len(rules)/2].ignores(name, true) && !rules.ignores(name, true) {
			t.Fatalf("a later rule brought a file back: %v", err)
		}
	})
}
