// Package eval runs Go templates with Helm's functions over traced values. It
// records what each template read and where each byte of its output came from.
package eval

import (
	"strconv"
	"strings"
	"text/template/parse"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

// File is one parsed template file.
type File struct {
	// Body is what stands outside any `define`.
	Body    *Template
	defines []*Template
}

// Template is a file's body or one `define`.
type Template struct {
	Name   string
	Tree   *parse.Tree
	Source *source.File

	body block
	// helpers has one for each of a few charts, since a library's template serves several.
	helpers [8]*helper
	// seenBy is the last run that looked the template up, and seenAs by which name.
	seenBy int
	seenAs string
}

// Set holds the templates that can call each other, by name.
type Set map[string]*Template

// Parse reads a template file. An error is a *report.Diagnostic.
func Parse(file *source.File) (*File, error) { return parseWith(file, library()) }

// ParsePack is Parse for a chart that has the PackAnnotation.
func ParsePack(file *source.File) (*File, error) { return parseWith(file, packLibrary()) }

func parseWith(file *source.File, known map[string]any) (*File, error) {
	if err := checkNesting(file); err != nil {
		return nil, err
	}
	// No `define` can clash with this name, and the parser's errors stay easy to take apart.
	const bodyName = "\x00"
	trees, err := parse.Parse(bodyName, file.Text, "", "", known)
	if err != nil {
		return nil, parseError(file, strings.TrimPrefix(err.Error(), "template: "+bodyName+":"), bodyName)
	}
	parsed := &File{}
	for name, tree := range trees {
		template := &Template{Name: name, Tree: tree, Source: file, body: block{node: tree.Root, file: file}}
		if name == bodyName {
			template.Name, parsed.Body = file.Path, template
		} else {
			parsed.defines = append(parsed.defines, template)
		}
	}
	return parsed, nil
}

func parseError(file *source.File, text, bodyName string) *report.Diagnostic {
	number, problem, _ := strings.Cut(text, ": ")
	if before, started, ok := strings.Cut(problem, " started at "+bodyName+":"); ok {
		problem, number = before, started
	}
	line, _ := strconv.Atoi(number)
	if problem == "unexpected EOF" {
		if open := openBlocks(file.Text); len(open) > 0 {
			return file.Errorf(ActionAt(file, open[len(open)-1]), "syntax/template", "This block has no {{ end }}.")
		}
	}
	return file.Errorf(file.LineContent(line), "syntax/template", "The template does not parse: %s.", problem)
}

// Add registers a file's body under name, and its defines. As in Helm, a later
// template replaces an earlier one of its name, unless it is empty.
func (s Set) Add(name string, file *File) {
	s.put(name, file.Body)
	for _, template := range file.defines {
		s.put(template.Name, template)
	}
}

func (s Set) put(name string, template *Template) {
	if s[name] == nil || !parse.IsEmptyTree(template.Tree.Root) {
		s[name] = template
	}
}
