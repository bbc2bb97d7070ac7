package core

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"throughline/core/internal/analysis"
	"throughline/core/internal/chart"
	"throughline/core/internal/config"
	"throughline/core/internal/render"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// changes says which files may differ from the last load.
type changes struct {
	all   bool
	paths []string
}

// loader turns options into an input. What has not changed keeps its pointers, which the caches further on go by.
type loader struct {
	fsys    fs.FS
	options Options
	charts  chart.Loader
	// isChart is what options.Path was last found to be.
	isChart bool
	files   map[string]*loadedFile
	packs   packCache
	// cluster is the version and the APIs that capabilities was made from.
	cluster      []string
	capabilities render.Capabilities
}

type loadedFile struct {
	file *source.File
	// stale files are read again before use. One that no load has used for a while is dropped.
	stale bool
	idle  int

	// layers has the file as values, for each way that it has been read.
	layers map[analysis.Reading]parsedLayer
	// characters is what saved.Characters found, once inspected.
	inspected  bool
	characters []*report.Diagnostic
	// sound has the same for the latest text that parsed, which may be an earlier one.
	sound map[analysis.Reading]*config.Layer
}

type parsedLayer struct {
	layer *config.Layer
	err   error
}

func (l *loader) load(options Options, changed changes) (analysis.Input, error) {
	l.forget(changed)
	if options.Path != l.options.Path || changed.all || !l.isChart || slices.Contains(changed.paths, options.Path) {
		changed.all = changed.all || !l.isChart || options.Path != l.options.Path
		l.isChart = false
	}
	l.options = options

	in := analysis.Input{Kind: kindUnknown, Open: l.open, Reload: l.reload}
	var err error
	if cluster := append([]string{options.KubeVersion}, options.APIVersions...); !slices.Equal(cluster, l.cluster) {
		l.cluster = nil
		if l.capabilities, err = render.NewCapabilities(options.KubeVersion, options.APIVersions); err == nil {
			l.cluster = cluster
		}
	}
	if err == nil && options.Pack != "" && !slices.Contains(Kinds(), options.Pack) {
		err = fmt.Errorf("there is no pack or platform named %q: choose from %s", options.Pack, strings.Join(Kinds(), ", "))
	}
	if err != nil {
		return in, err
	}
	in.Release = render.Release{Capabilities: l.capabilities}

	values := options.Values
	err = l.loadPath(&in, changed)
	if err == nil && in.Chart != nil && !l.isChart {
		values = append([]string{options.Path}, values...)
	}
	if err = sortOut(&in, err); err != nil {
		return in, err
	}
	if err = l.loadValues(&in, values); err != nil {
		return in, err
	}
	for _, name := range options.CRDs {
		loaded, err := l.read(name)
		if err == nil {
			in.CRDs = append(in.CRDs, loaded.file)
		} else if err = sortOut(&in, err); err != nil {
			return in, err
		}
	}
	in.Unloaded = len(in.Faults) > 0
	l.inspect(&in)
	return in, nil
}

// sortOut keeps a fault of the input as a diagnostic, and returns any other error.
func sortOut(in *analysis.Input, err error) error {
	if fault, ok := errors.AsType[*report.Diagnostic](err); ok {
		in.Faults = append(in.Faults, fault)
		return nil
	}
	return err
}

func (l *loader) loadPath(in *analysis.Input, changed changes) error {
	name := l.options.Path
	if !l.isChart {
		info, err := fs.Stat(l.fsys, name)
		if err != nil {
			return err
		}
		if info.IsDir() && l.loadFolder(in) {
			return nil
		}
		l.isChart = info.IsDir() || isArchive(name)
	}
	if !l.isChart {
		loaded, err := l.read(name)
		if err != nil {
			return err
		}
		return l.detect(in, loaded)
	}
	var err error
	if in.Kind = kindHelm; changed.all {
		in.Chart, err = l.charts.Load(l.fsys, name)
	} else {
		in.Chart, err = l.charts.Reload(l.fsys, name, changed.paths)
	}
	return err
}

// loadFolder takes a folder that is no chart, but whose files a platform checks together.
func (l *loader) loadFolder(in *analysis.Input) bool {
	entries, _ := fs.ReadDir(l.fsys, l.options.Path) // The chart loader reports a folder that cannot be read.
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == "Chart.yaml" }) {
		return false
	}
	for _, platform := range analysis.Platforms {
		for _, entry := range entries {
			if platform.FolderSuffix == "" || !strings.HasSuffix(entry.Name(), platform.FolderSuffix) {
				continue
			}
			if loaded, err := l.read(path.Join(l.options.Path, entry.Name())); err == nil {
				in.Kind, in.Pasted = platform.Name, append(in.Pasted, loaded.file)
			} else {
				in.Kind, in.Faults = platform.Name, append(in.Faults, analysis.AsDiagnostic(err))
			}
		}
	}
	if in.Kind == kindUnknown {
		return false
	}
	for _, entry := range entries {
		in.Folder = append(in.Folder, entry.Name())
	}
	return true
}

func (l *loader) loadValues(in *analysis.Input, names []string) error {
	add := func(layer *config.Layer, err error) error {
		if err == nil && in.Chart != nil && !l.isChart {
			err = checkPackConfig(layer.Doc)
		}
		if err == nil && in.Chart != nil {
			in.Layers = append(in.Layers, layer)
		}
		return sortOut(in, err)
	}
	for i, name := range names {
		// A file that is given twice counts where it comes last.
		if slices.Contains(names[i+1:], name) {
			continue
		}
		loaded, err := l.read(name)
		if err != nil {
			if err = sortOut(in, err); err != nil {
				return err
			}
		} else if err = add(loaded.values(in.Reading())); err != nil {
			return err
		}
	}
	options := l.options
	for _, layer := range in.Layers {
		if layer.Wrapper != nil {
			options = followWrapper(in, options, layer)
		}
	}
	in.Release.Name, in.Release.Namespace = cmp.Or(options.Release, analysis.DefaultRelease), cmp.Or(options.Namespace, "default")
	for kind, flags := range [...][]string{config.SetJSON: options.SetJSON, config.Set: options.Set, config.SetString: options.SetString} {
		for i, text := range flags {
			if err := add(config.ParseFlag(config.Flag(kind), text, i+1)); err != nil {
				return err
			}
		}
	}
	return nil
}

// maxPackValues is over a thousand pools. A pack does far more for each value than a chart does.
const maxPackValues = 5000

func checkPackConfig(doc *tree.Document) error {
	if doc.Root.Count() > maxPackValues {
		return doc.File.Errorf(doc.File.LineContent(1), "input/too-large", "This config has more than %d keys and list items, which is the most that a pack takes.", maxPackValues)
	}
	return nil
}

func (f *loadedFile) values(reading analysis.Reading) (*config.Layer, error) {
	parsed, known := f.layers[reading]
	if !known {
		parsed.layer, parsed.err = reading.Reparse(f.file, f.sound[reading])
		if parsed.err == nil {
			f.sound[reading] = parsed.layer
		}
		f.layers[reading] = parsed
	}
	return parsed.layer, parsed.err
}

func (l *loader) forget(changed changes) {
	for name, loaded := range l.files {
		loaded.stale = loaded.stale || changed.all || slices.Contains(changed.paths, name)
		loaded.idle++
	}
	maps.DeleteFunc(l.files, func(_ string, loaded *loadedFile) bool { return loaded.idle > 2 })
}

func (l *loader) read(name string) (*loadedFile, error) {
	loaded := l.files[name]
	if loaded == nil || loaded.stale {
		data, err := source.Read(l.fsys, name, source.MaxSize)
		if err != nil {
			return nil, err
		}
		file, err := source.Decode(name, data)
		if err != nil {
			return nil, err
		}
		file = file.WithLineFeeds()
		if loaded == nil {
			loaded = &loadedFile{sound: map[analysis.Reading]*config.Layer{}}
		}
		if loaded.file == nil || loaded.file.Text != file.Text || loaded.file.UTF16 != file.UTF16 || loaded.file.CR != file.CR {
			*loaded = loadedFile{file: file, layers: map[analysis.Reading]parsedLayer{}, sound: loaded.sound}
		}
		if l.files == nil {
			l.files = map[string]*loadedFile{}
		}
		l.files[name] = loaded
	}
	loaded.stale, loaded.idle = false, 0
	return loaded, nil
}

func (l *loader) open(name string) *source.File {
	loaded, err := l.read(name)
	if err != nil {
		return nil
	}
	return loaded.file
}
