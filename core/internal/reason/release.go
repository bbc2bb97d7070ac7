package reason

import (
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"slices"

	"throughline/core/internal/analysis"
	"throughline/core/internal/platform/kubernetes"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

// Compressing this much takes about as long as one render.
const compressedAtOnce = 256 << 10

const sampleBlock, sampleEvery = 4 << 10, 8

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
	if raw*4/3 < limit.Max*9/10 || q.compress(sample(parts), gzip.BestSpeed)*sampleEvery < limit.Max*8/10 {
		return nil
	}
	gauge := report.Gauge{ID: limit.ID, Subject: "the Secret in which Helm stores the release", Max: limit.Max, Unit: limit.Unit, Estimated: true}
	if gauge.Used = q.compress(parts, gzip.DefaultCompression); gauge.Used == 0 {
		return nil
	}
	slices.SortStableFunc(parts, func(a, b *stored) int { return b.size - a.size })
	for _, part := range parts[:min(len(parts), 8)] {
		gauge.Parts = append(gauge.Parts, report.Part{File: part.file.Path, Line: 1, Size: part.size})
	}
	if gauge.Used >= limit.Max*9/10 {
		file := q.base.Chart.MetadataFile
		diagnostic := file.Errorf(file.LineContent(1), "limit/near", "Helm would store this release in about %d bytes, and the limit is %d. %s adds most.", gauge.Used, limit.Max, parts[0].file.Path)
		if diagnostic.Severity = report.Hint; gauge.Used > limit.Max {
			diagnostic.Code, diagnostic.Severity = "limit/exceeded", report.Warning
			diagnostic.Message += fmt.Sprintf(" %s List what the chart does not need in .helmignore.", limit.Consequence)
		}
		q.findings = append(q.findings, analysis.Finding{Diagnostic: *diagnostic})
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
