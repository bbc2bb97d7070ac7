package reason

import (
	"compress/gzip"
	"encoding/base64"
	"io"
	"slices"

	"throughline/core/internal/analysis"
	"throughline/core/internal/check"
	"throughline/core/internal/platform/kubernetes"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

// Compressing this much takes about as long as one render.
const compressedAtOnce = 256 << 10

// A sample is one block in every so many.
const sampleBlock, sampleEvery = 4 << 10, 8

// counter is a writer that keeps only the length.
type counter int

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}

// stored is one part of the Secret in which Helm keeps a release.
type stored struct {
	file *source.File
	// encoded parts are in base64 there.
	encoded bool
	size    int
}

// measureRelease estimates that Secret: the root chart, the values and the output, as JSON, in gzip, in base64.
// It is too slow for the first phase, and is skipped where the limit is out of reach.
func (q *inquiry) measureRelease() []report.Gauge {
	limit := kubernetes.ReleaseSecret
	parts := q.storedParts()
	raw := 0
	for _, part := range parts {
		raw += len(part.file.Text)
	}
	if raw*4/3 < limit.Near() || q.compress(sample(parts), gzip.BestSpeed)*sampleEvery < limit.Max*8/10 {
		return nil
	}
	used := q.compress(parts, gzip.DefaultCompression)
	if used == 0 {
		return nil
	}
	m := check.Measure{Limit: limit, Subject: "the Secret in which Helm stores the release", Used: used, Uncertain: used}
	gauge := m.Gauge()
	slices.SortStableFunc(parts, func(a, b *stored) int { return b.size - a.size })
	for _, part := range parts[:min(len(parts), 8)] {
		gauge.Parts = append(gauge.Parts, report.Part{File: part.file.Path, Line: 1, Size: part.size})
	}
	if m.IsNear() {
		file, diagnostic := q.base.Chart.MetadataFile, m.Diagnostic()
		diagnostic.At = file.Locate(file.LineContent(1))
		diagnostic.Message += " " + parts[0].file.Path + " adds most."
		if used > limit.Max {
			diagnostic.Message += " List what the chart does not need in .helmignore."
		}
		q.findings = append(q.findings, analysis.Finding{Diagnostic: diagnostic})
	}
	return []report.Gauge{gauge}
}

// sample takes evenly spaced blocks of all the parts. They compress no better than the whole.
func sample(parts []*stored) []*stored {
	var blocks []*stored
	next := 0
	for _, part := range parts {
		text := part.file.Text
		for ; next < len(text); next += sampleBlock * sampleEvery {
			blocks = append(blocks, &stored{file: &source.File{Text: text[next:min(next+sampleBlock, len(text))]}, encoded: part.encoded})
		}
		next -= len(text)
	}
	return blocks
}

func (q *inquiry) storedParts() []*stored {
	c := q.base.Chart
	if c == nil || q.base.Kind != "helm" || !q.base.Complete() {
		return nil
	}
	parts := []*stored{{file: c.Defaults.Doc.File}}
	for _, file := range slices.Concat(c.Templates, c.Files) {
		parts = append(parts, &stored{file: file.File, encoded: true})
	}
	if c.SchemaFile != nil {
		parts = append(parts, &stored{file: c.SchemaFile, encoded: true})
	}
	for _, layer := range q.base.Layers {
		parts = append(parts, &stored{file: layer.Doc.File})
	}
	for _, file := range q.base.Rendered.Files {
		parts = append(parts, &stored{file: &source.File{Path: file.Name, Text: file.Text}})
	}
	return parts
}

// compress returns the size in base64, or 0 when the phase is stopped.
func (q *inquiry) compress(parts []*stored, level int) int {
	var size counter
	packer, _ := gzip.NewWriterLevel(&size, level) // The level is one of the package's own.
	pending := 0
	for _, part := range parts {
		text, before := part.file.Text, size
		if part.encoded {
			text = base64.StdEncoding.EncodeToString([]byte(text))
		}
		for text != "" {
			chunk := text[:min(len(text), compressedAtOnce)]
			_, _ = io.WriteString(packer, chunk) // A counter takes everything.
			if text, pending = text[len(chunk):], pending+len(chunk); pending >= compressedAtOnce {
				if pending, q.stopped = 0, q.stopped || !q.yield(nil); q.stopped {
					return 0
				}
			}
		}
		part.size = base64.StdEncoding.EncodedLen(int(size - before))
	}
	_ = packer.Close()
	return base64.StdEncoding.EncodedLen(int(size))
}
