package reason

import (
	"path"
	"slices"

	"throughline/core/internal/analysis"
	"throughline/core/internal/reach"
	"throughline/core/internal/value"
)

const (
	// How many sets of settings are rendered for one value.
	maxAttempts = 20
	keptPasses  = 8
)

// proof is the settings that a render has shown to let a value through.
type proof struct {
	settings []reach.Setting
	site     value.Site
	pass     *analysis.Pass
}

type attempts []proof

func (a *attempts) add(site value.Site, settings ...[]reach.Setting) {
	all := slices.Concat(settings...)
	if len(all) > 0 && a.find(all) < 0 {
		*a = append(*a, proof{settings: all, site: site})
	}
}

func (a *attempts) find(settings []reach.Setting) int {
	return slices.IndexFunc(*a, func(known proof) bool { return slices.EqualFunc(known.settings, settings, reach.Setting.Equal) })
}

// renderWith keeps its last few passes, because values that stand together mostly wait for the same switch.
func (q *inquiry) renderWith(settings []reach.Setting) *analysis.Pass {
	if i := q.tried.find(settings); i >= 0 {
		return q.tried[i].pass
	}
	pass := q.render(q.with(settings))
	q.tried = slices.Insert(q.tried[:min(len(q.tried), keptPasses-1)], 0, proof{settings: settings, pass: pass})
	return pass
}

// proveFor falls back on the convention that `enabled` switches its block, for templates whose conditions we could not follow.
func (q *inquiry) proveFor(path []string, plans []reach.Plan, succeeds func([]reach.Setting, *analysis.Pass) bool) *proof {
	if found := q.prove(plans, succeeds); found != nil {
		return found
	}
	var switches []reach.Setting
	for depth := 1; depth < len(path); depth++ {
		if at := append(slices.Clone(path[:depth]), "enabled"); q.base.Catalog.ValueAt(at).Data == false && !slices.Equal(at, path) {
			switches = append(switches, reach.Setting{Path: at, Value: true})
		}
	}
	return q.prove([]reach.Plan{{Needed: switches}}, succeeds)
}

// prove tries the plans until a render succeeds, and then keeps only the settings that matter.
func (q *inquiry) prove(plans []reach.Plan, succeeds func([]reach.Setting, *analysis.Pass) bool) *proof {
	try := func(p *proof) bool {
		p.pass = q.renderWith(p.settings)
		return p.pass != nil && succeeds(p.settings, p.pass)
	}
	var queue attempts
	for _, plan := range plans[:min(len(plans), maxAttempts/5)] {
		queue.add(plan.Site, plan.Needed)
	}
	plain, guessed := len(queue), false
	for i := range maxAttempts {
		if i == len(queue) && !guessed {
			queue.addGuesses(plans)
			guessed = true
		}
		if i == len(queue) {
			break
		}
		attempt := queue[i]
		if try(&attempt) {
			for j := len(attempt.settings) - 1; j >= 0 && len(attempt.settings) > 1; j-- {
				if fewer := (proof{settings: slices.Delete(slices.Clone(attempt.settings), j, j+1), site: attempt.site}); try(&fewer) {
					attempt = fewer
				}
			}
			return &attempt
		}
		// A template may ask for an API version under a computed name, or refuse to go on without one.
		if apis := missingAPIs(attempt.pass, attempt.site); i < plain && len(apis) > 0 {
			queue.add(attempt.site, attempt.settings, apis)
		}
	}
	return nil
}

// addGuesses adds each plan with everything switched on that can be, and then with one guess at a time.
func (a *attempts) addGuesses(plans []reach.Plan) {
	for round := range maxAttempts {
		for _, plan := range plans {
			if round < len(plan.Maybe) {
				a.add(plan.Site, plan.Needed, plan.Maybe[round:round+1])
			}
			if round == 2 {
				a.add(plan.Site, plan.Needed, slices.DeleteFunc(slices.Clone(plan.Maybe), func(s reach.Setting) bool { return s.API == "" && s.Value != true }))
			}
		}
	}
}

// missingAPIs returns those that the template at site asked for, or any template that failed.
func missingAPIs(pass *analysis.Pass, site value.Site) []reach.Setting {
	if pass == nil || site.File == nil {
		return nil
	}
	var apis []reach.Setting
	for _, file := range pass.Rendered.Files {
		if file.Failure == nil && path.Base(file.Name) != path.Base(site.File.Path) {
			continue
		}
		for _, api := range file.MissingAPIs {
			if setting := (reach.Setting{API: api}); !slices.ContainsFunc(apis, setting.Equal) {
				apis = append(apis, setting)
			}
		}
	}
	return apis[:min(len(apis), maxAttempts/5)]
}
