package bridge

import (
	"bytes"
	"cmp"
	"io/fs"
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
func call(t *testing.T, s interface{ Call([]byte) []byte }, wantStatus int, req request, files ...file) *reader {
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

func TestOtherFilesWithDefinitionsReachTheEngine(t *testing.T) {
	var s Session
	definition := []byte("kind: CustomResourceDefinition\n")
	written := []file{{"web/crds/own.yaml", definition}, {"website.yaml", definition}, {"notes.txt", []byte("a CustomResourceDefinition")}, values(string(definition))}
	if got := s.withDefinitions(chartOptions, written).CRDs; !slices.Equal(got, []string{"website.yaml"}) {
		t.Errorf("CRDs = %q", got)
	}
	if got := s.withDefinitions(chartOptions, []file{{"website.yaml", nil}}).CRDs; got != nil {
		t.Errorf("after the file is emptied, CRDs = %q", got)
	}
}

func TestAWorkspaceIsAFileSystem(t *testing.T) {
	workspace, err := newWorkspace(append(slices.Clone(chartFiles), values("a: 1"), values("a: 2")))
	if err != nil {
		t.Fatal(err)
	}
	var walked []string
	err = fs.WalkDir(workspace, ".", func(name string, _ fs.DirEntry, err error) error {
		walked = append(walked, name)
		return err
	})
	if got := strings.Join(walked, " "); err != nil || got != ". values.yaml web web/Chart.yaml web/templates web/templates/a.yaml web/templates/b.yaml" {
		t.Errorf("%s, %v", got, err)
	}
}

func TestAWorkspaceHasEachFilesLastWrite(t *testing.T) {
	workspace, err := newWorkspace(nil)
	want := map[string]string{}
	for i, name := range strings.Fields("a a a d/a d/b d/a a d/b d/b c a") {
		want[name] = strings.Repeat("x", i%4) + name
		if err = cmp.Or(err, workspace.write([]file{{name, []byte(want[name])}})); err != nil {
			t.Fatal(err)
		}
		for name, text := range want {
			if got, err := fs.ReadFile(workspace, name); err != nil || string(got) != text {
				t.Fatalf("after write %d, %s has %q, not %q: %v", i, name, got, text, err)
			}
		}
	}
}

// FuzzFrame takes any bytes for a request: each gets a reply, and one that was read is written back the same.
func FuzzFrame(f *testing.F) {
	var frame writer
	frame.text(`{"op": "kinds"}`)
	frame.files(chartFiles)
	f.Add(frame.data)
	f.Add([]byte("\x02\x00\x00\x00{}\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var again writer
		reply := reader{new(server).serve(slices.Clip(data), func(_ request, files []file) error {
			again.text(string((&reader{data}).bytes()))
			again.files(files)
			return nil
		})}
		if status := reply.number(); (status == statusOK) != (again.data != nil) || !bytes.HasPrefix(data, again.data) {
			t.Fatalf("status %d for %q, read as %q", status, data, again.data)
		}
	})
}
