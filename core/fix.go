package core

import (
	"errors"
	"io/fs"
	"strings"

	"throughline/core/internal/assist"
	"throughline/core/internal/edit"
	"throughline/core/internal/source"
)

// Apply returns the new bytes of each file that a fix edits, in that file's own encoding. It writes nothing.
func Apply(fsys fs.FS, fix Fix) (map[string][]byte, error) {
	edited := map[string][]byte{}
	for _, change := range fix.Edits {
		if edited[change.File] != nil {
			continue
		}
		data, err := source.Read(fsys, change.File, source.MaxSize)
		if err != nil {
			return nil, err
		}
		file, err := source.Decode(change.File, data)
		if err != nil {
			return nil, err
		}
		file = file.WithLineFeeds()
		text, err := edit.Apply(file, fix.Edits)
		if err != nil {
			return nil, err
		}
		if change.UTF8 {
			data = ""
		} else if file.CR {
			text = strings.ReplaceAll(text, "\n", "\r")
		}
		if edited[change.File], err = source.EncodeLike(data, text); err != nil {
			return nil, err
		}
	}
	return edited, nil
}

// Preview is what a fix would do.
type Preview struct {
	// Files has the new text of each edited file.
	Files map[string]string `json:"files"`
	// InputDiff and OutputDiff are unified diffs.
	InputDiff  string `json:"inputDiff"`
	OutputDiff string `json:"outputDiff"`
}

// Preview renders the last analysed input with one of its fixes applied. It changes nothing.
func (e *Engine) Preview(fix Fix) (*Preview, error) {
	if e.result == nil {
		return nil, errors.New("nothing has been analysed")
	}
	texts, err := e.result.Edited(fix.Edits)
	if err != nil {
		return nil, err
	}
	input, err := e.result.WithEdits(fix.Edits)
	if err != nil {
		return nil, err
	}
	before := map[string]string{}
	for path := range texts {
		before[path] = e.result.File(path).Text
	}
	after := e.analyser.Run(input, e.result)
	return &Preview{Files: texts, InputDiff: assist.Diff(before, texts), OutputDiff: assist.Diff(assist.Texts(e.result.Outputs()), assist.Texts(after.Outputs()))}, nil
}

// DecodeText reads UTF-8, or UTF-16 with a byte order mark, as the engine does.
func DecodeText(data []byte) (string, error) {
	file, err := source.Decode("The file", string(data))
	if err != nil {
		return "", err
	}
	return file.Text, nil
}
