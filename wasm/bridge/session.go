// Package bridge answers the page's requests with an engine over an in-memory workspace.
package bridge

import (
	"encoding/json"
	"fmt"

	"github.com/hack-pad/hackpadfs/mem"

	"throughline/core"
)

// The first number of a reply.
const (
	statusOK      = iota
	statusRefused // A message follows.
	statusCrashed // A message follows, and the session must not be used again.
)

// request is the JSON that opens a request frame. A list of files follows it.
type request struct {
	Op      string       `json:"op"`
	Options core.Options `json:"options"`
	Fix     core.Fix     `json:"fix"`
}

// Session is one workspace and its engine. The zero value is ready to use.
type Session struct {
	workspace *mem.FS
	engine    *core.Engine
	// sent is the last report that the client has.
	sent  *core.Report
	reply writer
}

// Call answers one request frame. The reply is valid until the next call.
func (s *Session) Call(frame []byte) (reply []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = s.fail(statusCrashed, fmt.Sprint(cause))
		}
	}()
	s.reply.reset()
	s.reply.number(statusOK)
	if err := s.answer(reader{frame}); err != nil {
		return s.fail(statusRefused, err.Error())
	}
	return s.reply.data
}

func (s *Session) fail(status int, message string) []byte {
	s.reply.reset()
	s.reply.number(status)
	s.reply.text(message)
	return s.reply.data
}

func (s *Session) answer(frame reader) error {
	var req request
	if err := json.Unmarshal(frame.bytes(), &req); err != nil {
		return err
	}
	files := frame.files()
	switch req.Op {
	case "kinds":
		return s.reply.json(core.Kinds())
	case "analyze":
		return s.analyze(req.Options, files)
	case "update":
		return s.update(req.Options, files)
	case "refine":
		return s.refine()
	case "preview":
		preview, err := s.engine.Preview(req.Fix)
		if err != nil {
			return err
		}
		return s.reply.json(preview)
	case "manifests":
		s.reply.text(core.Manifests(s.sent))
		return nil
	case "locate":
		return s.locate(files)
	case "decode":
		text, err := core.DecodeText(files[0].data)
		s.reply.text(text)
		return err
	}
	return fmt.Errorf("unknown request %q", req.Op)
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
	report, err := s.engine.Analyze(options)
	if err != nil {
		return err
	}
	return s.send(report)
}

// update is the keystroke path: files are the ones that changed.
func (s *Session) update(options core.Options, files []file) error {
	if err := writeFiles(s.workspace, files); err != nil {
		return err
	}
	changed := make([]string, len(files))
	for i, f := range files {
		changed[i] = f.path
	}
	report, err := s.engine.Update(options, changed...)
	if err != nil {
		return err
	}
	return s.send(report)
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
