package bridge

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"throughline/core"
)

// A saved or exported workspace is a zip of its files, and of a manifest with
// its name and options. Every later release opens what any earlier one wrote.
const (
	formatVersion = 1
	manifestPath  = ".throughline.json"
)

// The page holds a drop to the same limits.
const (
	maxFiles     = 5000
	maxMebibytes = 100
)

var errTooLarge = fmt.Errorf("it holds more than %d files or %d MiB", maxFiles, maxMebibytes)

// bundle is a workspace, or a part of one.
type bundle struct {
	Version int          `json:"version"`
	Name    string       `json:"name"`
	Options core.Options `json:"options"`
	// Role says what to do with a bundle that was just opened.
	Role  string `json:"role,omitempty"`
	files []file
}

func (w *writer) bundle(b bundle) error {
	err := w.json(b)
	w.files(b.files)
	return err
}

func (b bundle) pack(method uint16) ([]byte, error) {
	b.Version = formatVersion
	manifest, err := json.MarshalIndent(b, "", "  ")
	if err != nil {
		return nil, err
	}
	return zipFiles(append([]file{{manifestPath, manifest}}, b.files...), method)
}

// bundleOf reads the manifest among a workspace's files. Of two, the first is the workspace's.
func bundleOf(files []file) (b bundle, err error) {
	i := slices.IndexFunc(files, func(f file) bool { return f.path == manifestPath })
	if i < 0 {
		return b, errors.New("it has no " + manifestPath)
	}
	err = json.Unmarshal(files[i].data, &b)
	switch {
	case b.Version > formatVersion:
		return b, fmt.Errorf("a newer Throughline wrote it, in format %d. Reload the page to update", b.Version)
	case err != nil || b.Version < 1 || b.Options.Path == "":
		return b, errors.New("its " + manifestPath + " is damaged")
	}
	b.files = slices.Delete(files, i, i+1)
	return b, nil
}

func zipFiles(files []file, method uint16) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, f := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: f.path, Method: method, Modified: time.Now()})
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}

// unzip reads the entries that wanted takes.
func unzip(data []byte, wanted func(entry *zip.File) (bool, error)) ([]file, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errors.New("it is cut short, or is no zip archive")
	}
	var files []file
	for _, entry := range archive.File {
		if take, err := wanted(entry); err != nil {
			return nil, err
		} else if !take {
			continue
		}
		// The reader refuses an entry that is longer than it claims.
		content, err := entry.Open()
		if err == nil {
			data, err = io.ReadAll(content)
		}
		if err != nil {
			return nil, fmt.Errorf("%s is damaged: %w", entry.Name, err)
		}
		files = append(files, file{entry.Name, data})
	}
	return files, nil
}

// unzipForeign reads an archive from outside, within the limits, and without what other tools leave in one.
func unzipForeign(data []byte) ([]file, error) {
	count, room := 0, uint64(maxMebibytes<<20)
	return unzip(data, func(entry *zip.File) (bool, error) {
		// Some Windows tools write backslashes.
		entry.Name = strings.TrimPrefix(strings.ReplaceAll(entry.Name, `\`, "/"), "./")
		isLitter := func(part string) bool { return part == ".git" || part == "__MACOSX" }
		switch {
		case entry.Name == "" || !entry.Mode().IsRegular() || slices.ContainsFunc(strings.Split(entry.Name, "/"), isLitter):
			return false, nil
		case !fs.ValidPath(entry.Name):
			return false, fmt.Errorf("it holds %q, which is outside the archive's folder", entry.Name)
		case count > maxFiles || entry.UncompressedSize64 > room:
			return false, errTooLarge
		}
		count, room = count+1, room-entry.UncompressedSize64
		return true, nil
	})
}
