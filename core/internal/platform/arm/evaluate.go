package arm

import (
	"slices"
	"strings"

	"throughline/core/internal/platform/partial"
	"throughline/core/internal/tree"
)

const (
	// maxDepth bounds how far expressions lead through variables and functions. What lies deeper is unknown.
	maxDepth = 1000
	// Finding a property is a search, which the budget pays for.
	keysPerStep = 64
)

// frame is where an expression is evaluated.
type frame struct {
	*scope
	// at is the string that holds the expression.
	at    place
	turns []turn
	// arguments is set inside a user's function, whose parameters hide the template's.
	arguments map[string]value
}

// turn is one round of a copy loop.
type turn struct {
	name  string
	index value
	// ofResource is true for the loop that copyIndex means when it is given no name.
	ofResource bool
}

func (f frame) in(t turn) frame {
	f.turns = append(slices.Clip(f.turns), t)
	return f
}

func (f frame) known(text string) value { return textOf(partial.Known(text, f.at.Spot)) }

func (f frame) evaluate(at place) value {
	if !at.exists() || !f.budget.Step() {
		return value{}
	}
	f.at = at
	switch node := at.Entry.Value; node.Kind {
	case tree.Null:
		return value{kind: null}
	case tree.Bool:
		return truthOf(node.Bool)
	case tree.Number:
		if whole := int64(node.Number); float64(whole) == node.Number {
			return numberOf(whole)
		}
	case tree.String:
		if text, isExpression := unbracket(node.Text); !isExpression {
			return f.known(text)
		} else if x, err := f.parse(text); err == nil {
			return f.run(x)
		}
	case tree.List:
		items := make([]value, 0, len(node.Entries))
		for item := range at.children() {
			items = append(items, f.evaluate(item))
		}
		return arrayOf(items)
	case tree.Map:
		return f.object(at)
	}
	return value{}
}

func (f frame) object(at place) value {
	if f.inner[at.Entry.Value] != nil {
		// Its expressions are not this template's. Its size as written is the estimate.
		return value{kind: object, assumed: true, likely: at.Entry.Value.Len()}
	}
	count := len(at.Entry.Value.Entries)
	keys, items := make([]string, 0, count), make([]value, 0, count)
	for entry := range at.children() {
		if !entry.isLoops() {
			keys, items = append(keys, entry.Entry.Key), append(items, f.evaluate(entry))
			continue
		}
		for loop := range entry.children() {
			keys, items = append(keys, loop.get("name").text()), append(items, f.loop(loop))
		}
	}
	return composite(object, keys, items)
}

// loop makes the list of a variable's, a property's or an output's copy loop.
func (f frame) loop(at place) value {
	count := f.evaluate(at.get("count"))
	if count.kind != integer || count.number < 0 || count.number > maxResources {
		return value{}
	}
	name, input := at.get("name").text(), at.get("input")
	items := make([]value, count.number)
	for i := 0; i < len(items) && !f.budget.Exhausted(); i++ {
		items[i] = f.in(turn{name: name, index: numberOf(int64(i))}).evaluate(input)
	}
	return arrayOf(items).given(count)
}

func (f frame) run(x *expression) value {
	if f.depth++; f.depth > maxDepth || !f.budget.Step() {
		f.depth--
		return value{}
	}
	var result value
	switch x.op {
	case opText:
		result = f.known(x.text)
	case opNumber:
		result = numberOf(x.number)
	case opIndex:
		if of := f.run(x.args[0]); len(of.keys) < keysPerStep || f.afford(len(of.keys)/keysPerStep, 0) {
			result = of.index(f.run(x.args[1]))
		}
	case opCall:
		result = f.call(x)
	}
	if f.depth--; !f.budget.Spend(result.text) {
		return value{}
	}
	f.noteString(result.text, f.at)
	return result
}

func (f frame) call(x *expression) value {
	if x.text == "if" && len(x.args) == 3 {
		return f.choose(x.args[0], x.args[1], x.args[2])
	}
	args := make([]value, len(x.args))
	for i, arg := range x.args {
		args[i] = f.run(arg)
	}
	if section := f.declared[x.text]; section != nil && len(args) == 1 {
		name, _ := args[0].likelyText()
		if name = strings.ToLower(name); f.arguments != nil {
			return f.arguments[name].given(args[0])
		} else if d := section[name]; d != nil {
			return f.resolve(x.text, d).given(args[0])
		}
	} else if builtin, ok := builtins[x.text]; ok && len(args) >= builtin.needs {
		return builtin.call(f, args)
	} else if function, ok := f.functions[x.text]; ok && f.arguments == nil {
		inside := frame{scope: f.scope, arguments: map[string]value{}}
		for i, parameter := range slices.Collect(function.get(parameters).children()) {
			if i < len(args) {
				inside.arguments[strings.ToLower(parameter.get("name").text())] = args[i]
			}
		}
		return inside.evaluate(function.get("output", "value"))
	}
	return value{}
}

// choose evaluates only the branch that is taken, when that is sure.
func (f frame) choose(test, then, otherwise *expression) value {
	condition := f.run(test)
	if condition.kind == boolean && condition.number == 0 {
		then, otherwise = otherwise, then
	}
	if condition.kind == boolean && condition.isSure() {
		return f.run(then)
	}
	f.guesses++
	likely, other := f.run(then), f.run(otherwise)
	f.guesses--
	if likely.kind != str || other.kind != str {
		if condition.kind != boolean {
			return value{}
		}
		return likely.assume()
	}
	// With nothing to go by, the shorter one raises no false alarm.
	if condition.kind != boolean && other.text.Size() < likely.text.Size() {
		likely, other = other, likely
	}
	return textOf(partial.Either(likely.text, other.text))
}

func copyIndex(f frame, args []value) value {
	name, offset := "", numberOf(0)
	for _, arg := range args {
		if arg.kind == str {
			name = arg.text.Sketch()
		} else {
			offset = arg
		}
	}
	for _, t := range slices.Backward(f.turns) {
		if offset.kind == integer && (name == "" && t.ofResource || name != "" && strings.EqualFold(name, t.name)) {
			return numberOf(t.index.number+offset.number).given(t.index, offset)
		}
	}
	return value{}
}
