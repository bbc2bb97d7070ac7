package heat

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/boot"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/platform/stack"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

// handleMark stands for the handle in a sketch of boot data.
const handleMark = "\uFFF9"

// signal is a place where a server uses a handle.
type signal struct {
	// line is empty where the handle is passed some other way than in a line of the boot data.
	line string
	ref  reference
	// once is true for a plain call, which sends one signal.
	once bool
	// body is the JSON that it sends, where that can be read.
	body  map[string]any
	parts []partial.Part
}

var (
	plainCall = pattern.Lazy(`^[^=]*(` + handleMark + `|\bcurl\s|cfn-signal\s)`)
	repeats   = pattern.Lazy(`(?m)^\s*(for|while|until|function)\s|\(\)\s*\{|<<|^#cloud-config`)
	retries   = pattern.Lazy(`\b(for|while|until|retry)\b`)
	jsonBody  = pattern.Lazy(`\s(?:-d|--data(?:-binary|-raw)?)[ =]*["'](\{.*\})["']`)
)

// signals lists the server's uses of a handle.
func (r *resource) signals(h *resource) []signal {
	text, _ := r.bootText()
	var sketch strings.Builder
	var used reference
	for _, part := range text.Parts {
		if ref := r.in.handles[part.Spot.Entry]; ref.to == h {
			used, part.Text = ref, handleMark
		}
		sketch.WriteString(part.Text)
	}
	isHandle := func(ref reference) bool { return ref.to == h }
	elsewhere := func(p stack.Place) bool { return slices.ContainsFunc(r.in.carried(r.in.references(p)), isHandle) }
	var found []signal
	if elsewhere(r.metadata) || elsewhere(r.properties.At("metadata")) || used.to == nil {
		found = append(found, signal{once: used.to == nil && r.metadata.At("completion-handle").Exists()})
	}
	script := sketch.String()
	mayRepeat := repeats().MatchString(script)
	for _, line := range (boot.Data{Text: script}).Lines(handleMark) {
		call := signal{line: line, ref: used, parts: text.Parts}
		// Where the script has loops or functions, only a line that is not indented is taken to be outside them.
		call.once = plainCall().MatchString(line) && !retries().MatchString(line) &&
			(!mayRepeat || !repeats().MatchString(line) && strings.HasPrefix(script, "#!") && strings.Contains(script, "\n"+line))
		if body := jsonBody().FindStringSubmatch(line); body != nil && !call.read(body[1]) {
			call.read(strings.ReplaceAll(body[1], `\"`, `"`)) // The shell may build it, and then it is left alone.
		}
		found = append(found, call)
	}
	return found
}

func (s *signal) read(body string) bool {
	_, tooDeep := tree.TooDeepJSON(body, tree.MaxDepth)
	return !tooDeep && json.Unmarshal([]byte(body), &s.body) == nil
}

// isFixed reports whether neither the shell nor the deployment fills in any of text.
func isFixed(text string) bool { return !strings.ContainsAny(text, "$`'%"+partial.Hole+handleMark) }

func (s signal) fixedID() string {
	for _, key := range []string{"id", "UniqueId"} {
		if id, ok := s.body[key]; ok && isFixed(fmt.Sprint(id)) {
			if _, certain := (partial.Text{Parts: s.partsWith(fmt.Sprint(id))}).Exact(); certain {
				return fmt.Sprint(id)
			}
		}
	}
	return ""
}

func (s signal) partsWith(text string) []partial.Part {
	return slices.DeleteFunc(slices.Clone(s.parts), func(part partial.Part) bool { return !strings.Contains(part.Text, text) })
}

// spot finds the call's line, by the longest stretch of it that is written in one place.
func (s signal) spot() check.Spot {
	longest := slices.MaxFunc(strings.Split(strings.ReplaceAll(s.line, handleMark, partial.Hole), partial.Hole), func(a, b string) int { return len(a) - len(b) })
	if parts := s.partsWith(longest); len(parts) > 0 && longest != "" {
		return find(parts[0].Spot, strings.TrimSpace(longest))
	}
	return s.ref.at.Value()
}

// check reports a signal that Heat would refuse or miscount.
func (s signal) check(h *resource, wanted number) {
	if s.line == "" || h.kind == swiftHandleType {
		return
	}
	broken := func(format string, args ...any) {
		h.in.report("wait/broken", report.Warning, s.spot(), format, args...)
	}
	keys, status := []string{"Status", "Reason", "Data", "UniqueId"}, "Status"
	if h.kind == handleType {
		keys, status = []string{"status", "reason", "data", "id"}, "status"
	}
	sent := slices.Sorted(maps.Keys(s.body))
	stray := slices.IndexFunc(sent, func(key string) bool { return isFixed(key) && !slices.Contains(keys, key) })
	state, isText := s.body[status].(string)
	switch {
	case h.kind == handleType && s.ref.attribute == "" && strings.Contains(s.line, "cfn-signal"):
		broken("cfn-signal needs a URL, and a reference to %s, an %s, is only an id, so the stack times out. Use its curl_cli attribute, or an %s.", h.name, h.kind, stack.HandleType)
	case stray >= 0:
		broken("Heat refuses a signal to %s with the key %s, so the stack times out. The keys are %s.", h.name, sent[stray], strings.Join(keys, ", "))
	case isText && isFixed(state) && state != "SUCCESS" && state != "FAILURE":
		broken("Heat refuses a signal whose %s is %q, so the stack times out. Send SUCCESS or FAILURE, in capitals.", status, state)
	case h.kind != handleType && s.body != nil && len(sent) < len(keys):
		broken("Heat refuses a signal to %s that lacks any of the keys %s, so the stack times out.", h.name, strings.Join(keys, ", "))
	case h.kind == handleType && s.body != nil && s.body["id"] == nil && wanted.n > 1 && retries().MatchString(jsonBody().ReplaceAllString(s.line, "")):
		broken("This signal is retried and has no id, so one server can count twice and end the wait early. Add an id that is the server's own.")
	}
}
