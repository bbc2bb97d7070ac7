package eval

import (
	"strings"
	"testing"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

func runPack(t *testing.T, template, values string) *Output {
	t.Helper()
	file, err := ParsePack(&source.File{Text: template})
	doc, docErr := tree.ParseAll(&source.File{Text: values})
	if err != nil || docErr != nil {
		t.Fatal(err, docErr)
	}
	set := Set{}
	set.Add("t", file)
	output := NewMachine().Run(Job{Set: set, Name: "t", Dot: value.FromDocument(doc), Budget: &Budget{}})
	if output.Failure != nil {
		t.Fatal(output.Failure.Message)
	}
	return output
}

func TestPackFunctions(t *testing.T) {
	for call, want := range map[string]string{
		`asTyped .version`:                        "1.10",
		`valueAt . "version" "x" | quoteJson`:     `""`,
		`quoteShell "it's"`:                       `'it'\''s'`,
		`quoteArm "it's"`:                         `'it''s'`,
		`escapeArm "[a]"`:                         "[[a]",
		`escapeSub "${a}"`:                        "${!a}",
		`quoteHcl "${a}%{b}\n"`:                   `"$${a}%%{b}\n"`,
		`chunks 4 "abcé12"`:                       "[abc é12]",
		`cidrHost "10.0.0.0/24" -2`:               "10.0.0.254",
		`cidrHost "10.0.0.0/24" 256`:              "",
		`cidrSubnet "10.0.0.0/16" 8 3`:            "10.0.3.0/24",
		`cidrContains "10.0.0.0/24" "10.0.0.0/8"`: "false",
		`cidrOverlaps "10.0.0.0/24" "10.0.0.0/8"`: "true",
		`ipAdd "10.0.0.255" 1`:                    "10.0.1.0",
	} {
		if got := runPack(t, "{{"+call+"}}", "version: 1.10").Text; got != want {
			t.Errorf("%s is %q, want %q", call, got, want)
		}
	}
}

func TestOrdinaryChartsLackPackFunctions(t *testing.T) {
	if _, err := Parse(&source.File{Text: `{{ gzipBase64 "" }}`}); err == nil || !strings.Contains(err.Error(), `function "gzipBase64" not defined`) {
		t.Error(err)
	}
}

func TestCompressedSharesFollowWhatIsHardToCompress(t *testing.T) {
	output := runPack(t, `{{ print .dull .varied | gzipBase64 }}`, "dull: "+strings.Repeat("a", 1000)+"\nvaried: q8Zk2LmX0pW7vR4tYb9NcE1uHs6GdJ3fOi5AxKwTzBnMlPyVrCeU")
	sizes := map[string]int32{}
	for _, piece := range output.Pieces {
		if piece.Role == value.Estimated {
			sizes[piece.Trace.Origins[0].Pointer] += piece.End - piece.Start
		}
	}
	if sizes["/varied"] <= 2*sizes["/dull"] || int(sizes["/varied"]+sizes["/dull"]) != len(output.Text) {
		t.Errorf("%v of %d", sizes, len(output.Text))
	}
}

func TestDiagnoseDoesNotRead(t *testing.T) {
	output := runPack(t, `{{ diagnose "a/b" "hint" .x (print .x) (dict "pointer" "/y" "value" false) }}ok`, "x: 1")
	if raised := output.Raised; output.Text != "ok" || len(output.Uses) != 0 || len(raised) != 1 || raised[0].Origin.Pointer != "/x" || raised[0].Fix.Value != false {
		t.Errorf("%+v", output)
	}
}
