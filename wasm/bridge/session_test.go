package bridge

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"reflect"
	"slices"
	"strings"
	"testing"

	"throughline/core"
)

var (
	chartFiles = []file{
		{"web/Chart.yaml", []byte("apiVersion: v2\nname: web\nversion: 1.0.0\n")},
		{"web/templates/a.yaml", []byte("a: {{ .Values.a }}\n")},
		{"web/templates/b.yaml", []byte("b: {{ .Values.b }}\n")},
	}
	chartOptions = core.Options{Path: "web", Values: []string{"values.yaml"}}
)

func values(text string) file { return file{"values.yaml", []byte(text)} }

// call returns the reply after its status.
func call(t *testing.T, s *Session, wantStatus int, req request, files ...file) *reader {
	t.Helper()
	var frame writer
	if err := frame.json(req); err != nil {
		t.Fatal(err)
	}
	frame.files(files)
	reply := &reader{slices.Clone(s.Call(frame.data))}
	if status := reply.number(); status != wantStatus {
		t.Fatalf("%s: status %d, want %d: %q", req.Op, status, wantStatus, reply.data)
	}
	return reply
}

func TestOnlyChangedFilesAreSent(t *testing.T) {
	var s Session
	first := call(t, &s, statusOK, request{Op: "analyze", Options: chartOptions}, append(slices.Clone(chartFiles), values("{a: longer, b: same}"))...)
	if !bytes.Contains(first.data, []byte("b: same\n")) {
		t.Fatalf("the first reply lacks b.yaml: %q", first.data)
	}
	second := call(t, &s, statusOK, request{Op: "update", Options: chartOptions}, values("{a: edited, b: same}"))
	if !bytes.Contains(second.data, []byte("a: edited\n")) || bytes.Contains(second.data, []byte("b: same\n")) {
		t.Errorf("want the text of a.yaml alone: %q", second.data)
	}
}

func TestAShorterTextLeavesNoTail(t *testing.T) {
	var s Session
	call(t, &s, statusOK, request{Op: "analyze", Options: chartOptions}, append(slices.Clone(chartFiles), values("a: 1\nb: leftover"))...)
	call(t, &s, statusOK, request{Op: "update", Options: chartOptions}, values("a: 2\n"))
	if got := string(call(t, &s, statusOK, request{Op: "manifests"}).bytes()); !strings.Contains(got, "a: 2") || strings.Contains(got, "leftover") {
		t.Errorf("manifests = %q", got)
	}
}

func TestFailuresBecomeReplies(t *testing.T) {
	var s Session
	if message := call(t, &s, statusRefused, request{Op: "analyze", Options: core.Options{Path: "absent"}}).bytes(); !bytes.Contains(message, []byte("absent")) {
		t.Errorf("the refusal does not name the path: %q", message)
	}
	// With no file to decode, the session panics.
	if message := call(t, &s, statusCrashed, request{Op: "decode"}).bytes(); !bytes.Contains(message, []byte("out of range")) {
		t.Errorf("the crash does not give its cause: %q", message)
	}
}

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

func TestLocate(t *testing.T) {
	with := func(extra file) []file { return append(slices.Clone(chartFiles), extra) }
	escaping := archiveOf(t, with(file{"web/../../outside", nil})...)
	huge := archiveOf(t, with(file{"web/zeros", make([]byte, maxUnpackedBytes)})...)
	for name, test := range map[string]struct {
		dropped, want []file
		chart         string
	}{
		"a folder loses its neighbours":   {with(file{"website/index.html", nil}), chartFiles, "web"},
		"an archive is unpacked":          {[]file{archiveOf(t, with(file{"web/.helmignore", []byte("*.yaml")})...)}, chartFiles, "web"},
		"an escaping archive stays whole": {[]file{escaping}, []file{escaping}, "web.tgz"},
		"a huge archive stays whole":      {[]file{huge}, []file{huge}, "web.tgz"},
		"values are no chart":             {[]file{values("a: 1")}, []file{}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			reply := call(t, &Session{}, statusOK, request{Op: "locate"}, test.dropped...)
			found, chart, files := reply.number() == 1, string(reply.bytes()), reply.files()
			if found != (test.chart != "") || chart != test.chart || !reflect.DeepEqual(files, test.want) {
				t.Errorf("found %v, chart %q with %d files; want %q with %d", found, chart, len(files), test.chart, len(test.want))
			}
		})
	}
}
