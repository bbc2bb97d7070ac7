package chart

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"throughline/core/internal/source"
)

// Unpack returns the files of a chart's archive, by their paths inside the chart.
func Unpack(name string, data []byte) (map[string]string, error) {
	inputs, err := new(builder).unpack(&source.File{Path: name, Text: string(data)}, nil)
	files := make(map[string]string, len(inputs))
	for _, in := range inputs {
		files[in.name] = in.raw.Text
	}
	return files, err
}

// unpack returns an archive's files, sorted, without their top folder.
func (b *builder) unpack(archive *source.File, earlier []input) ([]input, error) {
	unzipped, err := gzip.NewReader(strings.NewReader(archive.Text))
	if err != nil {
		return nil, faultAt(archive.Path, "input/archive", "%s is not a .tgz archive.", archive.Path)
	}
	// Headers count too, so that endless empty entries also meet the limit.
	limited := &io.LimitedReader{R: unzipped, N: int64(maxChartSize - b.unpacked)}
	entries := tar.NewReader(limited)
	var inputs []input
	for err == nil {
		var header *tar.Header
		if header, err = entries.Next(); err != nil || header.FileInfo().IsDir() || header.Typeflag == tar.TypeXGlobalHeader {
			continue
		}
		name, safe := entryName(header.Name)
		file := source.File{Path: path.Join(archive.Path, name), ReadOnly: true}
		if !safe {
			return nil, faultAt(archive.Path, "input/archive", "The archive holds %q, which is not inside the chart's folder.", header.Name)
		}
		if header.Size > source.MaxSize {
			return nil, fileTooLarge(file.Path)
		}
		b.files++
		if b.unpacked += int(header.Size); b.unpacked >= maxChartSize || b.files > maxFiles {
			return nil, chartTooLarge(archive.Path)
		}
		var data []byte
		data, err = io.ReadAll(entries)
		file.Text = string(data)
		inputs = append(inputs, newInput(name, file, earlier))
	}
	switch {
	case limited.N <= 0:
		return nil, chartTooLarge(archive.Path)
	case !errors.Is(err, io.EOF):
		return nil, faultAt(archive.Path, "input/archive", "%s is damaged: %v.", archive.Path, err)
	}
	// Of two entries with one name, the later counts.
	slices.Reverse(inputs)
	slices.SortStableFunc(inputs, byName)
	return slices.CompactFunc(inputs, func(a, b input) bool { return a.name == b.name }), nil
}

// entryName drops the top folder, and reports whether the rest stays inside it.
func entryName(written string) (name string, safe bool) {
	separator := "/"
	if strings.Contains(written, `\`) {
		separator = `\`
	}
	top, rest, _ := strings.Cut(written, separator)
	name = path.Clean(strings.ReplaceAll(rest, separator, "/"))
	hasDrive := len(name) > 2 && name[1:3] == ":/" && 'a' <= name[0]|' ' && name[0]|' ' <= 'z'
	return name, top != "Chart.yaml" && name != "." && !path.IsAbs(name) && !strings.HasPrefix(name, "..") && !hasDrive
}

func fileTooLarge(path string) error {
	return faultAt(path, "input/too-large", "%s is over Helm's limit of %d MiB for one file of a chart.", path, source.MaxSize>>20)
}

func chartTooLarge(path string) error {
	return faultAt(path, "input/too-large", "With %s, the chart is over the limit of %d MiB or %d files, unpacked.", path, maxChartSize>>20, maxFiles)
}
