// Package packs holds the built-in generators. Each folder here is a Helm chart, and is embedded whole.
package packs

import (
	"embed"
	"io/fs"
	"strings"
)

// Prefix starts the path of a built-in file, so that it is never taken for one of the user's.
const Prefix = "pack:"

//go:embed all:*/*
var embedded embed.FS

// FS holds each pack in a folder named Prefix and then the pack's name.
var FS fs.FS = prefixed{}

type prefixed struct{}

func (prefixed) Open(name string) (fs.File, error) {
	return embedded.Open(strings.TrimPrefix(name, Prefix))
}

// Names lists the folders, library charts included.
func Names() []string {
	folders, _ := embedded.ReadDir(".") // The root of an embed.FS always exists.
	names := make([]string, len(folders))
	for i, folder := range folders {
		names[i] = folder.Name()
	}
	return names
}
