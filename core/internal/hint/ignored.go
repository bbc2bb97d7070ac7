package hint

import (
	"fmt"

	"throughline/core/internal/report"
)

// The codes of ignored values.
const (
	Unknown     = "ignored/unknown"
	Misplaced   = "ignored/misplaced"
	SwitchedOff = "ignored/switched-off"
	Swallowed   = "ignored/swallowed"
	Overridden  = "ignored/overridden"
	Duplicate   = "ignored/duplicate"
	Unread      = "ignored/unread"
	Unsupported = "ignored/unsupported"
)

// Ignored is a block of values with no effect.
type Ignored struct {
	report.Diagnostic
	Block
	Survey *Survey
	// Nearest are the known keys that an unknown one may stand for, and MovedTo is where a schema says that a key now is.
	Nearest, MovedTo []string
	// Kin is a known key with a longer or shorter name. It is more of a guess than the nearest.
	Kin string
	// IfUnread takes the diagnostic's place in the second phase. It calls a key unknown that only a render can tell from one that is switched off.
	IfUnread *report.Diagnostic
}

// Ignore makes a finding of a block.
func (s *Survey) Ignore(block Block, code string, severity report.Severity, format string, args ...any) Ignored {
	return Ignored{Diagnostic: block.Diagnostic(code, severity, fmt.Sprintf(format, args...)), Block: block, Survey: s}
}

// Waiting is the finding for a block that other settings might let through.
func (s *Survey) Waiting(block Block) Ignored {
	return s.Ignore(block, SwitchedOff, report.Hint, "%s has no effect with the other settings as they are.%s", block.Name(), s.Doubt(block))
}

// MaxFindings is how many of one kind are worth making. Fewer than that are shown.
const MaxFindings = 2000
