package eval

import (
	"slices"
	"strings"

	"throughline/core/internal/source"
	"throughline/core/internal/value"
)

// templateFunctions is a func because these call back into the table that holds them.
func templateFunctions() map[string]implementation {
	return map[string]implementation{"include": include, "tpl": tpl, "required": required, "fail": fail}
}

func include(r *run, args []value.Value) value.Value {
	name := r.text(args[0])
	template := r.mustFind(name)
	if len(r.frames) > maxSelfIncludes {
		nested := 0
		for _, f := range r.frames {
			if f.name == name {
				nested++
			}
		}
		if r.step(len(r.frames) / 16); nested >= maxSelfIncludes {
			r.fail(nil, "The template %q includes itself more than 1,000 levels deep, where Helm gives up.", name)
		}
	}
	f := frame{name: name, caller: r.at}
	if r.isHelperCall(args[1]) {
		return r.callHelper(template, f)
	}
	return r.capture(template, args[1], f)
}

func tpl(r *run, args []value.Value) value.Value {
	text := r.text(args[0])
	if !strings.Contains(text, "{{") {
		return withoutNoValue(args[0])
	}
	r.step(parseSteps + len(text)/4 + 2*itemSteps*strings.Count(text, "{{"))
	known := r.inline.Get(text, len(text)+itemBytes, func() parsed[*File] {
		file, err := Parse(&source.File{Text: text})
		return parsed[*File]{file, err}
	})
	if known.err != nil {
		r.fail(args[:1], "tpl cannot use this text. %v", known.err)
	}
	file, local := known.result, len(r.local)
	if len(file.defines) > 0 {
		set := Set{}
		for _, template := range file.defines {
			if existing := r.lookup(template.Name); existing != nil {
				set[template.Name] = existing
			}
			set.put(template.Name, template)
		}
		r.local = append(r.local, set)
	}
	result := r.capture(file.Body, args[1], frame{name: "tpl", caller: r.at, inline: file.Body.Source, text: args[0].Trace})
	r.local = r.local[:local]
	return withoutNoValue(r.retrace(result, file.Body.Source, args[0]))
}

// retrace points what a `tpl` text wrote itself at the config that the text came from.
func (r *run) retrace(result value.Value, inline *source.File, text value.Value) value.Value {
	if result.Trace == nil {
		return result
	}
	from := text.Rewritten(text.Text(), func(offset int) int { return offset })
	start := r.out.Position()
	for _, piece := range result.Trace.Pieces {
		written := result.Text()[piece.Start:piece.End]
		if piece.Site == nil || piece.Site.File != inline {
			r.out.Piece(written, piece)
			continue
		}
		part := value.Of(written)
		if from.Trace != nil {
			part.Trace = &value.Trace{Pieces: value.Overlapping(from.Trace.Pieces, piece.Site.Start, piece.Site.End)}
		}
		switch shift := piece.Site.Start; {
		case piece.Role == value.Literal && len(written) == piece.Site.Len():
			r.out.Traced(written, part.Rewritten(written, func(offset int) int { return offset - shift }).Trace, nil)
		case piece.Trace == nil:
			r.out.Piece(written, value.Piece{Trace: part.Trace.Flat()})
		default:
			piece.Site = nil
			r.out.Piece(written, piece)
		}
	}
	return r.out.Take(start)
}

func required(r *run, args []value.Value) value.Value {
	if _, isString := args[1].Data.(string); isString {
		r.read(args[1])
	}
	r.notice(args[1])
	if args[1].Data == nil || args[1].Data == "" {
		r.stop("render/required", args[1:], strings.TrimSpace(r.text(args[0])))
	}
	return args[1]
}

// fail blames the values in its message, and then those that led to it.
func fail(r *run, args []value.Value) value.Value {
	blamed := []value.Value{args[0]}
	for _, condition := range slices.Backward(r.conditions) {
		blamed = append(blamed, value.Value{Trace: condition})
	}
	r.stop("render/refused", blamed, strings.TrimSpace(args[0].Text()))
	return value.Value{}
}
