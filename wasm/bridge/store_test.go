package bridge

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/mem"

	"throughline/core"
)

func newDisk(t *testing.T, files ...file) *mem.FS {
	t.Helper()
	disk, err := newWorkspace(files)
	if err != nil {
		t.Fatal(err)
	}
	return disk.stored
}

func storeOn(disk hackpadfs.FS) *Store {
	return &Store{Open: func() (hackpadfs.FS, error) { return disk, nil }}
}

func saveValues(t *testing.T, s *Store, op, parent, text string) string {
	t.Helper()
	return string(call(t, s, statusOK, request{Op: op, Name: "a/b_c", Options: chartOptions, Revision: parent}, values(text)).bytes())
}

// savedTexts gives the first file of each saved workspace.
func savedTexts(t *testing.T, s *Store) []string {
	t.Helper()
	var saved []revision
	if err := json.Unmarshal(call(t, s, statusOK, request{Op: "list"}).bytes(), &saved); err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, r := range saved {
		reply := call(t, s, statusOK, request{Op: "load", Revision: r.ID})
		reply.bytes()
		reply.bytes()
		texts = append(texts, r.Name+" "+string(reply.files()[0].data))
	}
	slices.Sort(texts)
	return texts
}

func TestTwoTabsEndWithAWorkspaceEach(t *testing.T) {
	disk := newDisk(t)
	one, two := storeOn(disk), storeOn(disk)
	shared := saveValues(t, one, "save", "", "shared")
	first := saveValues(t, one, "save-changes", shared, "one")
	saveValues(t, two, "save", shared, "two")
	saveValues(t, one, "save-changes", first, "one again")
	if got := savedTexts(t, one); !slices.Equal(got, []string{"a/b_c one again", "a/b_c two"}) {
		t.Errorf("saved: %q", got)
	}
}

// fullDisk makes a file and then fails to fill it.
type fullDisk struct{ *mem.FS }

func (d fullDisk) WriteFile(name string, _ []byte, perm hackpadfs.FileMode) error {
	return errors.Join(hackpadfs.WriteFullFile(d.FS, name, nil, perm), errors.New("full"))
}

func TestAFailedSaveLeavesTheLastOne(t *testing.T) {
	disk := newDisk(t)
	kept := saveValues(t, storeOn(disk), "save", "", "kept")
	call(t, storeOn(fullDisk{disk}), statusRefused, request{Op: "save", Options: chartOptions, Revision: kept}, values("lost"))
	if got := savedTexts(t, storeOn(disk)); !slices.Equal(got, []string{"a/b_c kept"}) {
		t.Errorf("saved: %q", got)
	}
}

// The fixture and its name in the store are what version 1 wrote. Never change either.
func TestVersion1OpensWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/workspace-v1.zip")
	if err != nil {
		t.Fatal(err)
	}
	want := bundle{
		Version: 1, Name: "größe shop",
		Options: core.Options{Path: "web", Values: []string{"values.yaml", "prod.yaml"}, Release: "shop", Namespace: "retail", KubeVersion: "1.31.0", Pack: "rancher"},
		files:   chartWith(values("a: 1\r\n"), file{"prod.yaml", []byte("b: é\n")}, file{"web/logo.bin", []byte{0, 0xff, 0xfe}}, file{"empty", []byte{}}),
	}
	const id = "1798900000000_ABCDEFGHIJKLMNOPQRSTUVWXYZ_gr%C3%B6%C3%9Fe%20shop.zip"
	stored := call(t, storeOn(newDisk(t, file{id, data})), statusOK, request{Op: "resume"})
	if got := string(stored.bytes()); got != id {
		t.Fatalf("resumed %q", got)
	}
	for way, reply := range map[string]*reader{"stored": stored, "dropped": call(t, &Session{}, statusOK, request{Op: "open"}, file{"shop.zip", data})} {
		var got bundle
		err := json.Unmarshal(reply.bytes(), &got)
		if got.Role, got.files = "", reply.files(); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", way, got, err)
		}
	}
}
