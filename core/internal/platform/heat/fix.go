package heat

import (
	"slices"
	"strconv"
	"strings"

	"throughline/core/internal/edit"
	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/platform/stack"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

const (
	addedTimeout = "1800"
	hotSignal    = ` --data-binary "{\"status\": \"SUCCESS\", \"id\": \"$(hostname)\"}"`
	awsSignal    = `curl -X PUT -H 'Content-Type:' --data-binary "{\"Status\": \"SUCCESS\", \"Reason\": \"Booted\", \"Data\": \"\", \"UniqueId\": \"$(hostname)\"}" '`
)

var (
	shell = pattern.Lazy(`^#! ?\S*(/|/env +)(ba|da|a|k|z)?sh\s`)
	// What may keep a script from reaching a line added at its end. An exit with a fault should.
	endsEarly = pattern.Lazy(`(?m)^[^#\n]*(\bexit( +(0|"?\$.*))? *($|[;#)}&])|\b(reboot|shutdown|poweroff|halt)\b|\bsleep +inf|\btail +-[fF]\b.*[^&\n]$)|^\s*exec +[^<>&0-9]|^\s*while +(true|:)|^\s*` + partial.Hole + `\s*$|(\\|&&|\|)\s*\z`)
)

// addWait adds a handle, a wait and the signal. Where the signal cannot be added there is no fix, since a wait alone would hang the stack.
func (r *resource) addWait() []report.Fix {
	t, top := r.in, r.declared()
	inGroup := top != r
	if r.kind == launchType || inGroup && (top.kind != groupType || top.member != r || r.collectsConfig()) {
		return nil
	}
	e, handleName, waitName := t.editor(), t.freeName(r.name, "Handle"), t.freeName(r.name, "Wait")
	native := t.hot && !r.collectsConfig()
	if r.collectsConfig() {
		t.put(e, r.metadata, "completion-handle", t.ref(handleName))
	} else if !r.addSignal(e, handleName) {
		return nil
	}
	kinds, property := [2]string{stack.HandleType, stack.WaitType}, func(name string) string { return name }
	if native {
		kinds, property = [2]string{handleType, waitType}, strings.ToLower
	}
	properties := fields{{property("Handle"), t.ref(handleName)}, {property("Timeout"), addedTimeout}}
	if count := top.properties.At("count"); inGroup && count.Exists() {
		properties = append(properties, field{property("Count"), flow(count.Node())})
	}
	wait := fields{{t.key("Type"), t.word(kinds[1])}, {t.key("DependsOn"), t.word(r.name)}}
	if condition := top.at.At(t.key("Condition")); condition.Exists() {
		wait = append(wait, field{t.key("Condition"), flow(condition.Node())})
	}
	resources := t.Root.At(t.key("Resources"))
	t.put(e, resources, handleName, fields{{t.key("Type"), t.word(kinds[0])}})
	t.put(e, resources, waitName, append(wait, field{t.key("Properties"), properties}))
	return e.Fix("Make the stack wait for "+r.name, false)
}

// addSignal ends the boot script with a call to the handle.
func (r *resource) addSignal(e *edit.Editor, handle string) bool {
	t, p := r.in, r.userData()
	text, config := r.bootText()
	if format, _ := r.format(); config != nil {
		if config.kind != scriptType || config.in != t || len(config.users) > 1 || format == defaultFormat {
			return false
		}
		p = config.properties.At("config")
	}
	script := text.Sketch()
	if !shell().MatchString(script) || endsEarly().MatchString(script) {
		return false
	}
	function, argument := t.Call(p)
	if function == "Base64" {
		p = argument
		function, argument = t.Call(p)
	}
	if t.hot {
		t.addHOTSignal(e, p, handle, script)
		return true
	}
	call := `{"Fn::Join": ["", [` + edit.Scalar("\n"+awsSignal) + `, {"Ref": ` + edit.Scalar(handle) + `}, "'\n"]]}`
	separator, certain := t.Text(argument.At("0")).Exact()
	if items := argument.At("1"); function == "Join" && certain && strings.TrimSpace(separator) == "" && items.Node().Kind == tree.List {
		e.Append(tree.Path(items.Pointer), call)
		return true
	}
	joined := `{"Fn::Join": ["", [` + flow(p.Node()) + ", " + call + "]]}"
	e.Delete(tree.Path(p.Pointer)).Add(tree.Path(p.Pointer), ": "+joined, joined)
	return true
}

func (t *template) addHOTSignal(e *edit.Editor, p stack.Place, handle, script string) {
	path, param := tree.Path(p.Pointer), "wc_notify"
	for i := 2; strings.Contains(script, param); i++ {
		param = "wc" + strconv.Itoa(i) + "_notify"
	}
	notify := `{"get_attr": [` + edit.Scalar(handle) + `, "curl_cli"]}`
	if !t.isJSON() {
		notify = "{get_attr: [" + t.word(handle) + ", curl_cli]}"
	}
	under := func(keys ...string) []string { return slices.Concat(path, keys) }
	own := p.At("str_replace", "template")
	params := t.entries(p.At("str_replace", "params"))
	clashes := slices.ContainsFunc(params, func(other stack.Place) bool { return strings.Contains(param+hotSignal, other.Entry.Key) })
	switch {
	case p.Node().IsScalar():
		e.AppendLine(path, param+hotSignal)
		e.Move(path, under("str_replace", "template"))
	case own.Node().Kind == tree.String && params != nil && !clashes:
		e.AppendLine(under("str_replace", "template"), param+hotSignal)
	default:
		e.Move(path, under("str_replace", "params", "boot_script"))
		e.Set(under("str_replace", "template"), edit.Scalar("boot_script\n"+param+hotSignal+"\n"))
	}
	e.Set(under("str_replace", "params", param), notify)
}

func (t *template) freeName(base, suffix string) string {
	if t.hot {
		suffix = "_" + strings.ToLower(suffix)
	}
	name := base + suffix
	for i := 2; t.byName[name] != nil || t.usedParameters[name] || t.Parameters[name].Exists(); i++ {
		name = base + suffix + strconv.Itoa(i)
	}
	return name
}
