package heat

import (
	"cmp"
	"slices"

	"throughline/core/internal/platform/stack"
	"throughline/core/internal/report"
)

func (d *deployment) checkWaits() {
	for _, r := range d.resources {
		for _, ref := range r.references {
			if ref.to != nil && ref.to.role == handle {
				d.checkAttribute(ref)
			}
		}
		if r.role == wait && r.copies.n > 0 {
			if h := r.handle(); h != nil {
				r.checkSenders(h)
			}
		}
	}
}

// checkAttribute reports the use of an attribute that is null for this handle.
func (d *deployment) checkAttribute(ref reference) {
	h := ref.to
	if !slices.Contains([]string{"curl_cli", "token", "endpoint"}, ref.attribute) || h.kind == swiftHandleType {
		return
	}
	if h.kind != handleType {
		d.report("wait/broken", report.Warning, ref.at.Value(), "%s is an %s, which has no %s, so no signal is sent. Use an %s.", h.name, h.kind, ref.attribute, handleType)
	} else if transport, certain := h.in.Text(h.properties.At("signal_transport")).Exact(); certain && transport != "" && transport != "TOKEN_SIGNAL" {
		d.report("wait/broken", report.Warning, ref.at.Value(),
			"The %s of %s is empty, because its signal_transport is %s, so no signal is sent. Use TOKEN_SIGNAL, the default.", ref.attribute, h.name, transport).
			Fixes = stack.Removal(h.in.doc, h.properties.At("signal_transport"))
	}
}

// handle returns the handle that a wait names, or nil if it is elsewhere or is no handle.
func (r *resource) handle() *resource {
	p := r.property("Handle")
	function, argument := r.in.Call(p)
	ref, _ := r.in.resolve(function, argument, p)
	h := ref.to
	switch {
	case function != "Ref" || h == nil:
	case h.role == handle && (r.kind != stack.WaitType || h.kind != handleType && h.kind != swiftHandleType):
		return h
	case h.role == handle:
		r.in.report("wait/broken", report.Warning, p.Value(), "%s is an %s, which cannot wait on %s, an %s, so the stack fails. Use an %s.", r.name, r.kind, h.name, h.kind, stack.HandleType)
	case isBuiltIn(h.kind):
		r.in.report("wait/broken", report.Warning, p.Value(), "%s waits on %s, which is an %s and no handle, so the stack fails. Name a wait condition handle here.", r.name, h.name, h.kind)
	}
	return nil
}

// senders returns the servers that are given a handle. It is not sure when something else has it too.
func (r *resource) senders() (servers []*resource, sure bool) {
	sure = !r.exported
	seen := map[*resource]bool{}
	for queue := slices.Clone(r.users); len(queue) > 0 && r.in.budget.Step(); queue = queue[1:] {
		user := queue[0]
		if seen[user] {
			continue
		}
		switch seen[user] = true; {
		case user.role == carrier:
			queue = append(queue, user.users...)
		case user.role == server:
			servers = append(servers, user)
		case user.role != wait && user.nested == nil:
			sure = false
		}
	}
	return servers, sure
}

func (r *resource) checkSenders(h *resource) {
	servers, sure := h.senders()
	wanted, tally := r.in.number(r.property("Count")), tally{known: true, certain: true, ids: map[string]bool{}}
	var blocked *resource
	for _, sender := range servers {
		calls := sender.signals(h)
		for _, call := range calls {
			call.check(h, wanted)
		}
		if sender.isAfter(r) {
			blocked = sender
		} else {
			tally.add(sender, calls, h)
		}
	}
	most := tally.signals + len(tally.ids)
	switch {
	case !sure || !tally.known || most >= wanted.n || most > 0 && !wanted.known:
	case blocked != nil:
		r.in.report("wait/broken", report.Warning, cmp.Or(blocked.at.At(blocked.in.key("DependsOn")), blocked.at).Key(),
			"%s must signal %s, but is not created until that wait ends, so the stack times out. Remove what makes it depend on %[2]s.", blocked.name, r.name)
	case most == 0 && r.in.fragment:
		r.in.report("wait/never-signalled", report.Hint, r.at.Key(), "Nothing in this file signals %s. Unless a file that it is merged with does, %s times out.", h.name, r.name)
	case most == 0:
		r.in.unsignalled = true
		r.in.report("wait/never-signalled", report.Warning, r.at.Key(),
			"%s waits for a signal to %s, but no server sends one, so the stack times out. End a server's boot script with a call to that handle, or remove the wait.", r.name, h.name)
	case !r.in.fragment:
		when, advice := "", "Lower the count."
		if !tally.certain || !wanted.certain {
			when = " with the parameters' defaults"
		}
		if tally.repeated {
			advice = "Signals with the same id count once: give each server its own."
		}
		r.in.report("wait/broken", report.Warning, r.property("Count").Value(), "%s waits for %d signals, but gets no more than %d%s, so the stack times out. %s", r.name, wanted.n, most, when, advice)
	}
}

// tally is the most signals that a handle can get.
type tally struct {
	signals        int
	ids            map[string]bool
	known, certain bool
	// repeated is true when several signals have one id.
	repeated bool
}

func (t *tally) add(sender *resource, calls []signal, h *resource) {
	// A handle in a nested template has only the servers of its own copy.
	each := sender.copies
	if h.copies != one {
		each.n, each.known = each.n/max(h.copies.n, 1), each.known && h.copies.known
	}
	t.known, t.certain = t.known && each.known, t.certain && each.certain
	for _, call := range calls {
		switch id := call.fixedID(); {
		case id != "" && !sender.variesByIndex(id):
			t.repeated = t.repeated || each.n > 1 || t.ids[id]
			t.ids[id] = true
		case call.once:
			t.signals += each.n
		default:
			t.known = false
		}
	}
}
