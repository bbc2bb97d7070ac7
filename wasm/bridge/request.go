package bridge

import (
	"encoding/json"
	"fmt"
	"slices"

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
	Op      string        `json:"op"`
	Options core.Options  `json:"options"`
	Fix     core.Fix      `json:"fix"`
	At      core.Position `json:"at"`
	// Name is a workspace's, or a pack's.
	Name string `json:"name"`
	// Revision names a saved workspace.
	Revision string `json:"revision"`
	// Share is for a link to make, Link is one to open, and Chart is the chart that one names.
	Share sharing          `json:"share"`
	Link  string           `json:"link"`
	Chart core.AbsentChart `json:"chart"`
}

// server reads requests and holds the reply to the last one.
type server struct {
	reply writer
	// recent has the two requests that typing sends in turn, so that they are not parsed each time.
	recent [2]struct {
		text string
		request
	}
}

func (s *server) parse(text []byte) (req request, err error) {
	for i := range s.recent {
		if len(text) > 0 && s.recent[i].text == string(text) {
			return s.recent[i].request, nil
		}
	}
	err = json.Unmarshal(text, &req)
	if i := slices.Index([]string{"update", "refine"}, req.Op); i >= 0 && err == nil {
		s.recent[i].text, s.recent[i].request = string(text), req
	}
	return req, err
}

// serve has answer write the body of a reply, and turns its error or panic into one.
func (s *server) serve(frame []byte, answer func(request, []file) error) (reply []byte) {
	w := &s.reply
	fail := func(status int, message string) []byte {
		w.reset()
		w.number(status)
		w.text(message)
		return w.data
	}
	defer func() {
		if cause := recover(); cause != nil {
			reply = fail(statusCrashed, fmt.Sprint(cause))
		}
	}()
	w.reset()
	w.number(statusOK)
	r := reader{frame}
	req, err := s.parse(r.bytes())
	if err == nil {
		err = answer(req, r.files())
	}
	if err != nil {
		return fail(statusRefused, err.Error())
	}
	return w.data
}
