package arm

import (
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/platform/partial"
)

// machineKind says where a type of resource keeps what has limits.
type machineKind struct {
	noun string
	// profile leads from the resource's properties to osProfile's parent.
	profile        []string
	hostKey        string
	linux, windows *check.Limit
}

var machineKinds = map[string]machineKind{
	"microsoft.compute/virtualmachines":         {"machine", nil, "computerName", linuxName, windowsName},
	"microsoft.compute/virtualmachinescalesets": {"scale set", []string{"virtualMachineProfile"}, "computerNamePrefix", linuxPrefix, windowsPrefix},
}

// checkMachine is given the properties of the last copy, and looks at the names of all.
func checkMachine(resource place, properties value, copies []frame, sure bool) {
	kind, ok := machineKinds[strings.ToLower(resource.get("type").text())]
	if !ok {
		return
	}
	last, profile := copies[len(copies)-1], properties.get(kind.profile...)
	inProfile := func(key string) (place, bool) {
		return resource.nearest(append(append([]string{"properties"}, kind.profile...), "osProfile", key)...)
	}
	subject := "a " + kind.noun
	name := longestOf(copies, resource.get("name"))
	if text := name.text.Sketch(); strings.Trim(text, partial.Hole) != "" && len(text) <= machineName.Max {
		subject = kind.noun + " " + strings.ReplaceAll(text, partial.Hole, "…")
	}
	if name.kind == str {
		last.measureIf(sure, lengthOf(name.text, machineName, "the name of "+subject, resource.get("name")))
	}

	host := profile.get("osProfile", kind.hostKey)
	at, written := inProfile(kind.hostKey)
	if written {
		host = longestOf(copies, at)
	}
	if sign := windowsSign(profile); host.kind == str && sign.kind != unknown {
		last.measureIf(sure && sign.isSure(), lengthOf(host.text, kind.windows, "the "+kind.hostKey+" of "+subject+", which runs Windows,", at))
	} else if host.kind == str {
		last.measureIf(sure, lengthOf(host.text, kind.linux, "the "+kind.hostKey+" of "+subject, at))
	}

	if data := profile.get("osProfile", "customData"); data.kind == str {
		at, _ := inProfile("customData")
		decoded, isBase64 := data.text.Decoded()
		if isBase64 {
			last.measureIf(sure, decoded.Measure(customData, "the customData of "+subject, at.Spot))
		}
		// The two limits agree, unless the text is no base64 or has line breaks.
		if !isBase64 || decoded.Size() <= customData.Max && data.text.Size() > encodedCustomData.Max {
			last.measureIf(sure, lengthOf(data.text, encodedCustomData, "the customData of "+subject, at))
		}
	}
}

func longestOf(copies []frame, at place) (longest value) {
	for _, each := range copies {
		if v := each.evaluate(at); v.kind == str && v.text.Size() >= longest.text.Size() {
			longest = v
		}
	}
	return longest
}

// windowsSign returns the value that shows a machine to run Windows, or an unknown one.
func windowsSign(profile value) value {
	if settings := profile.get("osProfile", "windowsConfiguration"); settings.kind == object {
		return settings
	}
	storage := profile.get("storageProfile")
	for _, sign := range [...]value{storage.get("osDisk", "osType"), storage.get("imageReference", "publisher")} {
		if strings.HasPrefix(strings.TrimPrefix(strings.ToLower(sign.text.Sketch()), "microsoft"), "windows") {
			return sign
		}
	}
	return value{}
}
