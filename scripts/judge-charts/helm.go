package main

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"text/template"
	"time"

	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	"helm.sh/helm/v4/pkg/chart/loader/archive"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"

	chart "helm.sh/helm/v4/pkg/chart/v2"
)

// helm is Helm's own engine, with its random functions made to depend on their arguments alone.
type helm struct {
	files  []*archive.BufferedFile
	loaded *chart.Chart
}

func newHelm(dir string) (*helm, error) {
	c, err := loader.Load(dir)
	if err != nil {
		return nil, err
	}
	h := &helm{loaded: c}
	for _, file := range c.Raw {
		h.files = append(h.files, &archive.BufferedFile{Name: file.Name, Data: file.Data})
	}
	return h, nil
}

type certificate struct{ Cert, Key string }

var steadyFunctions = func() template.FuncMap {
	functions := template.FuncMap{"now": func() time.Time { return time.Unix(0, 0) }}
	for name := range strings.FieldsSeq("randAlphaNum randAlpha randNumeric randAscii randBytes uuidv4 bcrypt htpasswd genPrivateKey encryptAES shuffle") {
		functions[name] = func(args ...any) string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, args...))) }
	}
	for name := range strings.FieldsSeq("genCA genSignedCert genSelfSignedCert") {
		functions[name] = func(args ...any) certificate {
			return certificate{fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, args...))), "key"}
		}
	}
	return functions
}()

// render returns the files and the root chart's notes as one text, or Helm's error.
func (h *helm) render(values map[string]any, upgrade bool) (string, error) {
	c := h.loaded
	// Helm changes a chart as it settles its dependencies.
	if len(c.Metadata.Dependencies) > 0 {
		var err error
		if c, err = loader.LoadFiles(h.files); err == nil {
			err = chartutil.ProcessDependencies(c, values)
		}
		if err != nil {
			return "", err
		}
	}
	release := common.ReleaseOptions{Name: "release-name", Namespace: "default", Revision: 1, IsInstall: !upgrade, IsUpgrade: upgrade}
	data, err := util.ToRenderValuesWithSchemaValidation(c, values, release, nil, true)
	if err != nil {
		return "", err
	}
	files, err := engine.Engine{CustomTemplateFuncs: steadyFunctions}.Render(c, data)
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content := strings.TrimSpace(files[name])
		if content != "" && (!strings.HasSuffix(name, "NOTES.txt") || name == path.Join(c.Name(), "templates/NOTES.txt")) {
			text.WriteString("# " + name + "\n" + content + "\n")
		}
	}
	return text.String(), err
}
