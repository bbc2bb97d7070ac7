// Package bridge answers the page's requests with an engine over an in-memory workspace.
package bridge

import (
	"archive/zip"
	"slices"

	"throughline/core"
)

// Session is one workspace and its engine. The zero value is ready to use.
type Session struct {
	workspace *memory
	engine    *core.Engine
	// definitions are the paths of the files that hold CustomResourceDefinitions.
	definitions []string
	// sent is the last report that the client has.
	sent *core.Report
	server
}

// Call answers one request frame. The reply is valid until the next call.
func (s *Session) Call(frame []byte) []byte { return s.serve(frame, s.answer) }

func (s *Session) answer(req request, files []file) error {
	switch req.Op {
	case "kinds":
		return s.reply.json(core.Kinds())
	case "analyze", "update":
		if err := checkPaths(slices.Concat([]string{req.Options.Path}, req.Options.Values, req.Options.CRDs)...); err != nil {
			return err
		}
		if req.Op == "analyze" {
			return s.analyze(req.Options, files)
		}
		return s.update(req.Options, files)
	case "refine":
		return s.refine()
	case "preview":
		preview, err := s.engine.Preview(req.Fix)
		if err != nil {
			return err
		}
		return s.reply.json(preview)
	case "apply":
		return s.apply(req.Fix, files)
	case "manifests":
		s.reply.text(core.Manifests(s.sent))
		return nil
	case "open":
		found, err := identify(files)
		if err != nil {
			return err
		}
		return s.reply.bundle(found)
	case "make-link":
		return s.makeLink(req, files)
	case "open-link":
		return s.openLink(req.Link)
	case "open-chart":
		found, err := linkedChart(req.Chart, files[0].data)
		if err != nil {
			return err
		}
		return s.reply.bundle(found)
	case "digest":
		s.reply.text(digestOf(files[0].data))
		return nil
	case "zip":
		data, err := zipFiles(files, zip.Deflate)
		s.reply.text(string(data))
		return err
	case "export":
		data, err := bundle{Name: req.Name, Options: req.Options, files: files}.pack(zip.Deflate)
		s.reply.text(string(data))
		return err
	case "pack":
		texts, err := core.PackFiles(req.Name)
		s.reply.files(filesUnder("", texts))
		return err
	case "decode":
		text, err := core.DecodeText(files[0].data)
		s.reply.text(text)
		return err
	}
	return s.assist(req, files)
}

// analyze replaces the whole workspace with files.
func (s *Session) analyze(options core.Options, files []file) error {
	workspace, err := newWorkspace(files)
	if err != nil {
		return err
	}
	if s.engine != nil {
		s.engine.Close()
	}
	s.workspace, s.engine = workspace, core.NewEngine(workspace)
	s.definitions = nil
	report, err := s.engine.Analyze(s.withDefinitions(options, files))
	if err != nil {
		return err
	}
	return s.send(report)
}

// update is the keystroke path: files are the ones that changed.
func (s *Session) update(options core.Options, files []file) error {
	if err := s.workspace.write(files); err != nil {
		return err
	}
	changed := make([]string, len(files))
	for i, f := range files {
		changed[i] = f.path
	}
	report, err := s.engine.Update(s.withDefinitions(options, files), changed...)
	if err != nil {
		return err
	}
	return s.send(report)
}

// apply edits the given files, and leaves the session's own alone.
func (s *Session) apply(fix core.Fix, files []file) error {
	workspace, err := newWorkspace(files)
	if err != nil {
		return err
	}
	edited, err := core.Apply(workspace, fix)
	var changed []file
	for path, data := range edited {
		changed = append(changed, file{path, data})
	}
	s.reply.files(changed)
	return err
}

func (s *Session) refine() error {
	report, done := s.engine.Refine()
	s.reply.flag(done)
	s.reply.flag(report != nil)
	if report == nil {
		return nil
	}
	return s.send(report)
}
