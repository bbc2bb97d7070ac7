package heat

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"throughline/core/internal/platform/partial"
	"throughline/core/internal/platform/stack"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

const (
	cloudConfigMark = "#cloud-config"
	defaultFormat   = "HEAT_CFNTOOLS"
)

// wrapperSizes are what Heat 19 puts round user data, measured with no metadata and a short endpoint.
var wrapperSizes = map[string]int{defaultFormat: 8119, "SOFTWARE_CONFIG": 3138}

// wrapperDoubt is the part of a wrapper that depends on the cloud's addresses.
const wrapperDoubt = 100

func (r *resource) userData() stack.Place {
	return cmp.Or(r.properties.At("user_data"), r.properties.At("UserData"))
}

// format is the server's user_data_format. AWS's types always have the default.
func (r *resource) format() (name string, certain bool) {
	p := r.properties.At("user_data_format")
	if p.Node().Kind == tree.Null {
		return defaultFormat, r.kind != "Rackspace::Cloud::Server"
	}
	text := r.in.Text(p)
	_, certain = text.Exact()
	return text.Sketch(), certain
}

// bootText is the user data before it is wrapped, and the config resource that it comes from, if any.
func (r *resource) bootText() (partial.Text, *resource) {
	if r.userData().Node().Kind == tree.Null {
		return partial.Text{}, nil
	}
	return r.in.body(r.userData())
}

func (d *deployment) checkUserData() {
	for _, r := range d.resources {
		if r.role != server {
			continue
		}
		text, config := r.bootText()
		format, certain := r.format()
		if format == defaultFormat && certain && (config != nil || strings.HasPrefix(text.Sketch(), cloudConfigMark)) {
			r.reportNotApplied(config)
		}
	}
}

func (r *resource) reportNotApplied(config *resource) {
	what, advice := "is a #cloud-config, but the format HEAT_CFNTOOLS runs it as a program", "Set user_data_format: RAW."
	if config != nil {
		what = "names the config " + config.name + ", but the format HEAT_CFNTOOLS passes only that config's id"
	}
	if r.kind != serverType {
		advice = r.kind + " has no other format: use a script, or an OS::Nova::Server."
	}
	finding := r.in.report("ignored/dropped", report.Warning, r.userData().Key(), "The user data of %s %s, so it is never applied. %s", r.name, what, advice)
	if r.kind == serverType {
		finding.Fixes = func() []report.Fix {
			path := append(tree.Path(r.properties.Pointer), "user_data_format")
			return r.in.editor().Set(path, r.in.word("RAW")).Fix("Set user_data_format to RAW, which replaces a running server", false)
		}
	}
}

// sentData is what Nova gets.
func (r *resource) sentData() partial.Text {
	text, config := r.bootText()
	format, certain := r.format()
	size, at := wrapperSizes[format], cmp.Or(r.properties.At("user_data_format"), r.at).Key()
	// Ignition's JSON is not wrapped.
	if size == 0 || format != defaultFormat && strings.HasPrefix(text.Sketch(), "{") {
		return text
	}
	if format == defaultFormat && config != nil {
		text = partial.Unknown(idSize, idSize, r.userData().Value())
	}
	// A MIME part that is not ASCII is sent as base64, in lines of 76.
	if strings.ContainsFunc(strings.ReplaceAll(text.Sketch(), partial.Hole, ""), func(c rune) bool { return c >= utf8.RuneSelf }) {
		text = text.Resized(partial.Hole, text.Least(), text.Size()/57*77)
	}
	wrapper := partial.Unknown(size-wrapperDoubt, size, at)
	if r.metadata.Exists() {
		wrapper = partial.Concat(wrapper, r.in.dump(r.metadata))
	}
	if !certain {
		wrapper = wrapper.Assumed(0)
	}
	return partial.Concat(text, wrapper)
}
