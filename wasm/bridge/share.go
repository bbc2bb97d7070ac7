package bridge

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"throughline/core"
)

// sharing is what the user chose for a link.
type sharing struct {
	// Chart leaves the chart's own files out. With a URL, the reader can fetch them.
	Chart *core.AbsentChart `json:"chart"`
	// Absent is the chart that the workspace's own link left out. It takes the place of Chart.
	Absent *core.AbsentChart `json:"absent"`
	// Keep lists the IDs of secrets to leave in.
	Keep     []string       `json:"keep"`
	Selected *core.Position `json:"selected"`
}

// linked is a link's content, as a workspace that the engine can analyse. Its files follow it.
type linked struct {
	Name     string            `json:"name"`
	Options  core.Options      `json:"options"`
	Selected *core.Position    `json:"selected,omitempty"`
	Chart    *core.AbsentChart `json:"chart,omitempty"`

	// The rest is set for a link that was just made. Fault says why there is no Fragment.
	Fragment string        `json:"fragment,omitempty"`
	Fault    string        `json:"fault,omitempty"`
	Secrets  []core.Secret `json:"secrets"`
	HasChart bool          `json:"hasChart"`
}

func (s *Session) makeLink(req request, files []file) error {
	if absent := req.Share.Absent; absent != nil {
		req.Share.Chart = absent
		req.Options, files = withStandIn(absent.Name, req.Options, files)
	}
	workspace, err := newWorkspace(files)
	if err != nil {
		return err
	}
	// The open workspace may be another one, so its definitions are not used.
	options := new(Session).withDefinitions(req.Options, files)
	shared, err := core.Gather(workspace, options, req.Share.Chart == nil)
	if err != nil {
		return err
	}
	if shared.Chart != nil {
		shared.Chart.URL, shared.Chart.Digest = req.Share.Chart.URL, req.Share.Chart.Digest
	}
	shared.Selected = movedCursor(req.Share.Selected, options, shared)
	shared, secrets := shared.WithoutSecrets(req.Share.Keep...)
	made, files := workspaceOf(shared)
	_, hasOwnChart := shared.Files[shared.Options.Path+"/Chart.yaml"]
	made.Secrets, made.HasChart = secrets, hasOwnChart || shared.Chart != nil
	if made.Fragment, err = shared.Link(); err != nil {
		made.Fault = err.Error()
	}
	return s.reply.linked(made, files)
}

// withStandIn undoes workspaceOf with an empty chart, because a link names only a chart that it was gathered from.
func withStandIn(name string, options core.Options, files []file) (core.Options, []file) {
	const folder = ".absent-chart"
	_, name = path.Split(name)
	quoted, _ := json.Marshal(cmp.Or(name, "chart")) // A string always encodes.
	metadata := fmt.Appendf(nil, `{"apiVersion": "v2", "name": %s, "version": "0.0.0"}`, quoted)
	options.Path, options.Values, options.Pack = folder, slices.Concat([]string{options.Path}, options.Values), ""
	return options, append(files, file{folder + "/Chart.yaml", metadata})
}

// movedCursor follows a file to the short path that it has in a link.
func movedCursor(at *core.Position, before core.Options, shared core.Shared) *core.Position {
	if at == nil {
		return nil
	}
	moved := *at
	if i := slices.Index(slices.Concat(before.Values, before.CRDs), at.File); i >= 0 {
		moved.File = slices.Concat(shared.Options.Values, shared.Options.CRDs)[i]
	} else if isWithin(at.File, before.Path) {
		moved.File = shared.Options.Path + at.File[len(before.Path):]
	}
	if _, isShared := shared.Files[moved.File]; !isShared {
		return nil
	}
	return &moved
}

func (s *Session) openLink(link string) error {
	shared, err := core.OpenLink(link)
	if err != nil {
		return err
	}
	if len(shared.Files)+len(shared.Binary) > maxFiles {
		return cannotOpen("this link", errTooLarge)
	}
	return s.reply.linked(workspaceOf(shared))
}

// workspaceOf makes the first values file the input for as long as the chart is absent.
func workspaceOf(shared core.Shared) (linked, []file) {
	l := linked{Name: path.Base(shared.Options.Path), Options: shared.Options, Selected: shared.Selected, Chart: shared.Chart}
	files := filesUnder("", shared.Files)
	for _, name := range slices.Sorted(maps.Keys(shared.Binary)) {
		files = append(files, file{name, shared.Binary[name]})
	}
	if shared.Chart != nil {
		if len(l.Options.Values) == 0 {
			l.Options.Values = []string{"values.yaml"}
			files = slices.Insert(files, 0, file{path: "values.yaml"})
		}
		l.Options.Path, l.Options.Values = l.Options.Values[0], l.Options.Values[1:]
	}
	// A workspace finds its definitions by itself, under whatever names they have by then.
	l.Options.CRDs = nil
	return l, files
}

func (w *writer) linked(l linked, files []file) error {
	err := w.json(l)
	w.files(files)
	return err
}

func digestOf(archive []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(archive)) }

// linkedChart opens what a chart's URL gave, if that is what the link's author had.
func linkedChart(wanted core.AbsentChart, archive []byte) (bundle, error) {
	if wanted.Digest != "" && !strings.EqualFold(wanted.Digest, digestOf(archive)) {
		return bundle{}, errors.New("the file at that address is not the chart that the link was made with: its digest differs")
	}
	return identify([]file{{path.Base(cmp.Or(wanted.Name, "chart") + ".tgz"), archive}})
}
