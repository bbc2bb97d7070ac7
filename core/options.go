package core

// Options name the input and say how to render it. Paths are names in the engine's fs.FS.
type Options struct {
	// Path is a config, a manifest, a chart folder or a chart .tgz.
	Path string `json:"path"`
	// Values are values files. A later one wins.
	Values []string `json:"values,omitempty"`
	// Set, SetString and SetJSON are Helm's flags of those names.
	Set       []string `json:"set,omitempty"`
	SetString []string `json:"setString,omitempty"`
	SetJSON   []string `json:"setJson,omitempty"`
	// Release and Namespace default to "release-name" and "default", as in `helm template`.
	Release     string   `json:"release,omitempty"`
	Namespace   string   `json:"namespace,omitempty"`
	KubeVersion string   `json:"kubeVersion,omitempty"`
	APIVersions []string `json:"apiVersions,omitempty"`
	// CRDs are files with CustomResourceDefinitions, so that those kinds are checked too. A chart's own need no listing.
	CRDs []string `json:"crds,omitempty"`
	// Pack overrides detection with one of [Kinds].
	Pack string `json:"pack,omitempty"`
}
