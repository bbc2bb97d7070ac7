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
	quoted := regexp.MustCompile(`"((?:ignored|limit|type|wait|gke|render|syntax|schema|input)/[a-z-]+)"`)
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
			if used[match[1]] = true; !slices.Contains(known, match[1]) {
				t.Errorf("%s has the code %s, which is not in the table", path, match[1])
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
