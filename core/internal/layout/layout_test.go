// Package layout_test holds the code to the rules that span packages.
package layout_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const internal = "throughline/core/internal/"

// sources parses the files under core/ that are no tests, by path.
func sources(t *testing.T) map[string]*ast.File {
	t.Helper()
	files := map[string]*ast.File{}
	err := fs.WalkDir(os.DirFS("../.."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
			files[name], err = parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.SkipObjectResolution)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files: %v", len(files), err)
	}
	return files
}

// layers gives each package's row in the architecture page's table, from 1.
func layers(t *testing.T) map[string]int {
	t.Helper()
	page, err := os.ReadFile("../../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "| package | job |")
	table, _, _ = strings.Cut(table, "\n#")
	rows, name := map[string]int{}, regexp.MustCompile("`([a-z]+)")
	for i, row := range strings.Split(table, "\n|") {
		cell, _, _ := strings.Cut(row, "|")
		for _, match := range name.FindAllStringSubmatch(cell, -1) {
			rows[match[1]] = i + 1
		}
	}
	return rows
}

func TestImportsFollowTheArchitecturePage(t *testing.T) {
	rows := layers(t)
	top := func(name string) string {
		first, _, _ := strings.Cut(name, "/")
		return first
	}
	for name, file := range sources(t) {
		own, isInternal := strings.CutPrefix(name, "internal/")
		if top(own) == "judge" {
			continue
		}
		if isInternal && rows[top(own)] == 0 {
			t.Errorf("the package of %s is not in the table in docs/architecture.md", name)
			continue
		}
		for _, spec := range file.Imports {
			imported, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), internal)
			switch {
			case !ok:
			case imported == "judge":
				t.Errorf("%s imports judge, which is for tests", name)
			case isInternal && rows[top(imported)] > rows[top(own)]:
				t.Errorf("%s imports %s, which is further down the table in docs/architecture.md", name, imported)
			}
		}
	}
}

// A faulty pattern would otherwise show only once some input needs it.
func TestOurPatternsAreLazyAndCompile(t *testing.T) {
	for name, file := range sources(t) {
		ast.Inspect(file, func(node ast.Node) bool {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				_, isFunction := node.(*ast.FuncDecl)
				return !isFunction
			}
			switch types.ExprString(call.Fun) {
			case "regexp.MustCompile":
				t.Errorf("%s compiles a pattern at start-up: use pattern.Lazy", name)
			case "pattern.Lazy":
				if _, err := regexp.Compile(written(call.Args[0])); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
			return true
		})
	}
}

// written is a string expression's text, with a letter for each part that is no literal.
func written(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value)
		return text
	case *ast.BinaryExpr:
		return written(e.X) + written(e.Y)
	}
	return "x"
}
