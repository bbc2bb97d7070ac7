package bridge

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func archiveOf(t *testing.T, files ...file) file {
	t.Helper()
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	entries := tar.NewWriter(zipped)
	for _, f := range files {
		if err := entries.WriteHeader(&tar.Header{Name: f.path, Size: int64(len(f.data))}); err != nil {
			t.Fatal(err)
		}
		if _, err := entries.Write(f.data); err != nil {
			t.Fatal(err)
		}
	}
	entries.Close()
	zipped.Close()
	return file{"web.tgz", data.Bytes()}
}

func zipOf(tb testing.TB, files ...file) []file {
	tb.Helper()
	data, err := zipFiles(files, zip.Deflate)
	if err != nil {
		tb.Fatal(err)
	}
	return []file{{"drop.zip", data}}
}

func chartWith(extra ...file) []file { return append(slices.Clone(chartFiles), extra...) }

func TestIdentify(t *testing.T) {
	escaping := archiveOf(t, chartWith(file{"web/../../outside", nil})...)
	text := []byte("a: 1")
	for name, test := range map[string]struct {
		dropped, want []file
		role, path    string
	}{
		"a folder loses its neighbours":   {chartWith(file{"website/index.html", nil}), chartFiles, roleChart, "web"},
		"a folder loses its parents":      {moved(chartFiles, ".", "repo/charts"), chartFiles, roleChart, "web"},
		"loose contents get a folder":     {moved(chartFiles, "web", "."), moved(chartFiles, "web", "chart"), roleChart, "chart"},
		"an archive is unpacked":          {[]file{archiveOf(t, chartWith(file{"web/.helmignore", []byte("*.yaml")})...)}, chartFiles, roleChart, "web"},
		"an escaping archive stays whole": {[]file{escaping}, []file{escaping}, roleChart, "web.tgz"},
		"a zip loses its litter":          {zipOf(t, chartWith(file{"web/.git/HEAD", text}, file{"__MACOSX/Chart.yaml", text})...), chartFiles, roleChart, "web"},
		"a zip may have backslashes":      {zipOf(t, file{`web\Chart.yaml`, text}), []file{{"web/Chart.yaml", text}}, roleChart, "web"},
		".tf files are a module":          {[]file{{"main.tf", text}}, []file{{"module/main.tf", text}}, roleWorkspace, "module"},
		"values are no chart":             {[]file{values("a: 1")}, []file{values("a: 1")}, roleLoose, ""},
	} {
		got, err := identify(test.dropped)
		if err != nil || got.Role != test.role || got.Options.Path != test.path || !reflect.DeepEqual(got.files, test.want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestIdentifyRefuses(t *testing.T) {
	for want, dropped := range map[string][]file{
		"no zip archive":      {{"cut.zip", zipOf(t, chartFiles...)[0].data[:40]}},
		"outside the archive": zipOf(t, file{"../up.yaml", nil}),
		"100 MiB":             zipOf(t, file{"zeros", make([]byte, maxMebibytes<<20+1)}),
		"newer Throughline":   zipOf(t, file{manifestPath, []byte(`{"version": 2, "options": "of another shape"}`)}),
		"plain relative path": zipOf(t, file{strings.Repeat("a/", 101) + "a", nil}),
		"5000 files":          zipOf(t, slices.Repeat([]file{{"a", nil}}, maxFiles+2)...),
		"is damaged":          zipOf(t, file{manifestPath, []byte(`{`)}),
		"no Chart.yaml":       chartFiles[1:],
	} {
		if _, err := identify(dropped); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzIdentify(f *testing.F) {
	f.Add(zipOf(f, chartFiles...)[0].data)
	f.Add(zipOf(f, file{manifestPath, []byte(`{"version": 1, "options": {"path": "a"}}`)}, file{"a", nil})[0].data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if found, err := identify([]file{{"drop.zip", data}}); err == nil && found.Role == "" {
			t.Errorf("no role and no error: %+v", found)
		}
	})
}
