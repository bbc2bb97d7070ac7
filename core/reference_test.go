package core_test

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"throughline/core"
)

func TestEveryCodeIsDocumentedAndUsed(t *testing.T) {
	// A code is known by its group, or by where it stands, so that a new group is found too.
	quoted := regexp.MustCompile(`"((?:ignored|limit|type|wait|gke|render|syntax|schema|input)/[a-z-]+)"|(?:Code: |[Rr]eport\(|diagnose )"([a-z]+/[a-z-]+)"`)
	var known []string
	for _, code := range core.Codes() {
		known = append(known, code.Name)
	}
	for _, limit := range core.Limits() {
		known = append(known, limit.ID)
	}
	used := map[string]bool{}
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") || strings.HasSuffix(path, "codes.go") || strings.Contains(path, "testdata") {
			return err
		}
		text, err := os.ReadFile(path)
		for _, match := range quoted.FindAllStringSubmatch(string(text), -1) {
			code := match[1] + match[2]
			if used[code] = true; !slices.Contains(known, code) {
				t.Errorf("%s has the code %s, which is not in the table", path, code)
			}
		}
		return err
	})
	for _, code := range core.Codes() {
		if err != nil || !used[code.Name] {
			t.Errorf("nothing raises %s (%v)", code.Name, err)
		}
	}
}
