package core_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"throughline/core"
)

func exampleFiles(values string) fstest.MapFS {
	return fstest.MapFS{
		"app/Chart.yaml":       {Data: []byte("{apiVersion: v2, name: app, version: 1.0.0}")},
		"app/values.yaml":      {Data: []byte("image: {tag: stable}")},
		"app/templates/a.yaml": {Data: []byte("image: app:{{ .Values.image.tag }}")},
		"my.yaml":              {Data: []byte(values)},
	}
}

var exampleOptions = core.Options{Path: "app", Values: []string{"my.yaml"}}

func ExampleAnalyze() {
	report, err := core.Analyze(exampleFiles("tag: edge"), exampleOptions)
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range report.Diagnostics {
		fmt.Println(d.At.File, d.At.Line, d.Code)
		fmt.Println(d.Message)
	}
	// Output:
	// my.yaml 1 ignored/misplaced
	// tag is ignored where it stands. The chart reads it at image.tag.
}

func ExampleApply() {
	files := exampleFiles("tag: edge # for now\n")
	report, _ := core.Analyze(files, exampleOptions)
	edited, err := core.Apply(files, report.Diagnostics[0].Fixes[0])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", edited["my.yaml"])
	// Output:
	// image:
	//   tag: edge # for now
}

func ExampleEngine_Update() {
	files := exampleFiles("")
	engine := core.NewEngine(files)
	for _, typed := range []string{"image: {tag: v1}", "image: {tag: v2}"} {
		files["my.yaml"].Data = []byte(typed)
		report, err := engine.Update(exampleOptions, "my.yaml")
		if err != nil {
			log.Fatal(err)
		}
		file := report.Files[0]
		last := file.Spans[len(file.Spans)-1]
		fmt.Println(file.Text[last.Start:last.End], "comes from", last.Pointers)
	}
	// Output:
	// v1 comes from [/image/tag]
	// v2 comes from [/image/tag]
}

func ExampleShared_Link() {
	shared, _ := core.Gather(exampleFiles("password: hunter2"), exampleOptions, true)
	shared, secrets := shared.WithoutSecrets()
	link, _ := shared.Link()
	opened, err := core.OpenLink(link)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(link[:4], "replaced", secrets[0].Why, "in", len(opened.Files), "files")
	// Output: #v1. replaced password in 4 files
}
