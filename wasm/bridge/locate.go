package bridge

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"throughline/core"
)

// An archive past these limits stays packed, and the engine applies Helm's own.
const (
	maxUnpackedBytes = 32 << 20
	maxUnpackedFiles = 5000
)

// locate replies with the chart among dropped files: its path and its own files.
// An archive is unpacked so that its templates can be edited. One that cannot
// be is left for the engine, which says what is wrong with it.
func (s *Session) locate(files []file) error {
	chart, files, err := chartIn(files)
	if err != nil {
		return err
	}
	if len(files) == 1 && files[0].path == chart {
		if folder, unpacked, err := unpackChart(files[0].data); err == nil && len(unpacked) > 0 {
			chart, files = folder, unpacked
		}
	}
	s.reply.flag(len(files) > 0)
	s.reply.text(chart)
	s.reply.files(files)
	return nil
}

// chartIn returns no files when there is no chart.
func chartIn(files []file) (chart string, own []file, err error) {
	workspace, err := newWorkspace(files)
	if err != nil {
		return "", nil, err
	}
	chart, found := core.Locate(workspace, ".")
	if !found {
		return "", nil, nil
	}
	return chart, slices.DeleteFunc(files, func(f file) bool {
		return f.path != chart && !strings.HasPrefix(f.path, chart+"/")
	}), nil
}

func unpackChart(archive []byte) (chart string, files []file, err error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return "", nil, err
	}
	entries := tar.NewReader(unzipped)
	for room := int64(maxUnpackedBytes); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return chartIn(files)
		} else if err != nil {
			return "", nil, err
		}
		// Each entry costs a header block too, which bounds an archive of empty ones.
		room -= min(header.Size, maxUnpackedBytes) + 512
		name := path.Clean(header.Name)
		if room < 0 || len(files) == maxUnpackedFiles || !fs.ValidPath(name) {
			return "", nil, fs.ErrInvalid
		}
		// Helm applies .helmignore to a folder, and not to an archive.
		if header.Typeflag != tar.TypeReg || path.Base(name) == ".helmignore" {
			continue
		}
		data, err := io.ReadAll(entries)
		if err != nil {
			return "", nil, err
		}
		files = append(files, file{name, data})
	}
}
