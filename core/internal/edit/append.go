package edit

import (
	"strings"

	"throughline/core/internal/tree"
)

// Append adds an item, which is one line of YAML or JSON, to the list at path. The list must have one already.
func (e *Editor) Append(path []string, item string) *Editor {
	entry, _ := e.find(path)
	if e.failed = e.failed || entry.Value.Aliased || entry.Value.Kind != tree.List || len(entry.Value.Entries) == 0; e.failed {
		return e
	}
	list := entry.Value
	switch last := list.Entries[len(list.Entries)-1]; {
	case list.Style != tree.Flow:
		e.insert(e.line(last.End).End, "\n"+strings.Repeat(" ", e.column(list.Start))+"- "+item)
	case e.startsLine(last.KeyRange.Start):
		e.insert(last.End, ",\n"+e.file.Text[e.line(last.KeyRange.Start).Start:last.KeyRange.Start]+item)
	default:
		e.insert(last.End, ", "+item)
	}
	return e
}

// AppendLine adds a last line to the string at path. A literal block stays one.
func (e *Editor) AppendLine(path []string, line string) *Editor {
	entry, _ := e.find(path)
	if e.failed = e.failed || entry.Value.Aliased || entry.Value.Kind != tree.String; e.failed {
		return e
	}
	node := entry.Value
	header, body, _ := strings.Cut(strings.TrimRight(e.file.Slice(node.Range), " \r\n"), "\n")
	if node.Style != tree.Block || header[0] != '|' || body == "" || body[0] != ' ' || strings.HasPrefix(node.Text, " ") {
		e.replace(node.Range, Scalar(strings.TrimSuffix(node.Text, "\n")+"\n"+line+"\n"))
		return e
	}
	indent := body[:len(body)-len(strings.TrimLeft(body, " "))]
	e.insert(e.line(node.Start+len(header)+len(body)).End, "\n"+indent+line)
	return e
}
