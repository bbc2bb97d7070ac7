package report

// Code is one kind of diagnostic.
type Code struct {
	Name string `json:"name"`
	// Severity is the usual one. Doc says when it differs.
	Severity Severity `json:"severity"`
	// Doc is a paragraph of Markdown: what it means, and the way out.
	Doc string `json:"doc"`
}

// Codes lists every diagnostic. The manual's page is generated from it, and a test finds any code that it lacks.
var Codes = []Code{
	{"ignored/unknown", Warning, "Nothing knows this key: not the defaults, the schema or the templates. The message suggests the nearest real key, and the fix renames it."},
	{"ignored/misplaced", Warning, "A real key in the wrong place: too deep, too shallow, under a sibling, without its subchart's name, written with dots, or a map where a list is read. A render with the key moved has shown it being read. In a pack, it may also be a key that has moved since an older release."},
	{"ignored/switched-off", Hint, "The value is used only when another setting is different. The message names that setting where a render with it changed has shown the value being used."},
	{"ignored/swallowed", Warning, "An explicit `false` or `0` is lost to `default`, `or`, `coalesce`, `merge`, `with` or `if`. The output equals that with the key unset, and says something else."},
	{"ignored/overridden", Hint, "A later file or flag, or a parent chart's global, sets another value."},
	{"ignored/duplicate", Warning, "The same file has this key again further down. The later one replaces it whole, even when both are maps."},
	{"ignored/unread", Warning, "Declared, but never read: a chart's default, a template's parameter or variable, or a question. It is also used for a key whose mere presence matters, and for text after the end of a file's top-level map."},
	{"ignored/unsupported", Warning, "The original tool has this key, and the pack does not render it. It is a hint where the key belongs to another target."},
	{"ignored/dropped", Warning, "The value reaches the manifest, but Kubernetes has no such field, so Helm 4 refuses to install it. It is a hint in a Rancher machine config, whose fields vary with the driver's version. In Heat, it is user data that the server's user_data_format does not apply."},

	{"limit/exceeded", Error, "Something is over a platform's limit. It sits on the value that adds most. It is a warning where the size is an estimate, or where the platform may still take it."},
	{"limit/near", Hint, "Something is within 10% of its limit."},
	{"limit/collision", Error, "Two objects have the same kind and name, often because `trunc` cut both to one. Only one of them would exist."},

	{"type/drift", Warning, "The text changed on its way into a string: `1.10` to `1.1`, a million to `1e+06`, `0755` to `493`, a list to `[a b]`. Put the value in quotes. An equal number in a number field is not reported."},
	{"type/mismatch", Error, "The field refuses this type, such as `16` where it wants a string. Quote the value, or add `| quote` in the template. A null that only server-side apply refuses is a warning."},

	{"wait/missing", Hint, "A server is configured at boot, and nothing waits for that, so the stack is complete before the server is."},
	{"wait/never-signalled", Warning, "The stack waits for a signal, and nothing in the template sends one. It is a hint where the boot data downloads something that might."},
	{"wait/broken", Warning, "A signal cannot arrive, would be refused, or cannot reach the count that is waited for."},
	{"wait/not-inherited", Warning, "The top level turns waiting off, and a node pool still waits, because pools do not inherit that setting."},

	{"gke/default-pool", Warning, "The cluster keeps GKE's default pool beside the pools that were asked for, or removes it by a workaround."},
	{"gke/inline-pool", Warning, "A pool is written inside the cluster, so adding or renaming one replaces the whole cluster."},
	{"gke/conflict", Warning, "Two settings exclude each other."},
	{"gke/per-zone", Hint, "In a regional cluster, a node count is for each zone."},

	{"render/failed", Error, "A template stops, as it does in Helm: a missing map, a wrong type, an unknown template. It sits on your value where one is to blame."},
	{"render/required", Error, "A value that a template requires is empty or not set."},
	{"render/refused", Error, "A template calls `fail`. The message is the chart's own."},
	{"render/manifest", Error, "A document of the output is YAML, but not one that Helm can read as a manifest."},
	{"render/kube-version", Error, "The chart's `kubeVersion` excludes the Kubernetes version that was given."},
	{"render/duplicate-key", Warning, "The output has one key twice, and only the later one counts. At the top level, a `---` is missing between two objects."},
	{"render/undeclared", Warning, "An expression names a parameter or a variable that the template does not declare."},
	{"render/cycle", Error, "Variables refer to each other in a circle."},

	{"schema/type", Error, "The schema wants another type here."},
	{"schema/required", Error, "The schema requires a key that is missing. A pack still renders the rest."},
	{"schema/unknown", Error, "The schema allows no key of this name here."},
	{"schema/enum", Error, "The value is not among those that the schema lists."},
	{"schema/invalid", Error, "The value breaks another rule of the schema, such as a pattern or a range."},
	{"schema/broken", Error, "`values.schema.json` is itself not a valid schema."},

	{"syntax/yaml", Error, "The text is not YAML. In generated output, it sits on the template line that wrote the fault, and the output is still shown."},
	{"syntax/json", Error, "The text is not JSON, or it is JSON that Helm's YAML reader refuses or misreads."},
	{"syntax/hcl", Error, "The text is not Terraform's HCL."},
	{"syntax/template", Error, "A Go template does not parse, or an ARM template is not a JSON object."},
	{"syntax/expression", Error, "An ARM expression does not parse."},
	{"syntax/values", Error, "The file is YAML, but not a map of values."},
	{"syntax/flag", Error, "A `--set`, `--set-string` or `--set-json` flag does not parse."},
	{"syntax/helmignore", Error, "A line of `.helmignore` is a pattern that Helm refuses."},
	{"syntax/character", Error, "A non-breaking space, an invisible character or a curly quote stands where YAML's own is meant. It is a warning where the file still parses, to something other than it seems."},

	{"input/needs-chart", Error, "These are values, and their chart is missing. It is a hint for an Argo CD Application or a Flux HelmRelease, which is a manifest too."},
	{"input/values-elsewhere", Hint, "An Application or a HelmRelease takes further values from files or objects that were not given."},
	{"input/unrecognised", Error, "The file is no config, template or manifest that Throughline knows. `--pack` overrides detection."},
	{"input/chart", Error, "The chart is one that Helm would not load or install."},
	{"input/archive", Error, "An archive is damaged, or has a path that leaves the chart."},
	{"input/missing-dependency", Error, "`Chart.yaml` lists a dependency that is not under `charts/`. Run `helm dependency build`."},
	{"input/subchart-values", Error, "A subchart's values are not a map."},
	{"input/release-name", Error, "Helm refuses this name for a release."},
	{"input/encoding", Error, "The file is in an encoding that Helm, or Throughline, cannot read."},
	{"input/unreadable", Error, "A file could not be read."},
	{"input/too-large", Error, "A file, or something that a template builds, is past one of Throughline's own limits on size."},
	{"input/too-deep", Error, "Something nests past one of Throughline's own limits, or contains itself."},
	{"input/too-much-work", Error, "Rendering or checking takes more steps than Throughline allows."},
	{"input/internal", Error, "Throughline failed through a fault of its own. Your text is untouched."},
}
