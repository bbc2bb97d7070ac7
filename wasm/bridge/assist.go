package bridge

import (
	"encoding/json"
	"errors"
	"fmt"

	"throughline/core"
)

// assist answers the editor's questions about the last analysis.
func (s *Session) assist(req request, files []file) error {
	if s.engine == nil {
		return errors.New("nothing has been analysed yet")
	}
	switch req.Op {
	case "follow":
		return s.reply.json(s.engine.Follow(req.At))
	case "back":
		return s.reply.json(s.engine.Back(req.At))
	case "complete":
		return s.reply.json(s.engine.Complete(req.At))
	case "describe":
		return s.reply.json(s.engine.Describe(req.At))
	case "source":
		text, ok := s.engine.Source(req.At.File)
		if !ok {
			return fmt.Errorf("%s is not among the inputs", req.At.File)
		}
		s.reply.text(text)
		return nil
	case "snapshot":
		return s.reply.json(s.engine.Snapshot())
	case "compare":
		var pinned core.Snapshot
		if err := json.Unmarshal(files[0].data, &pinned); err != nil {
			return err
		}
		return s.reply.json(core.Compare(pinned, s.engine.Snapshot()))
	}
	return fmt.Errorf("unknown request %q", req.Op)
}
