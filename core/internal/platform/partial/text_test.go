package partial

import (
	"encoding/base64"
	"testing"

	"pgregory.net/rapid"

	"throughline/core/internal/check"
	"throughline/core/internal/judge"
	"throughline/core/internal/tree"
)

func TestSizesBoundEveryDeployment(t *testing.T) {
	judge.Property(t, func(t *rapid.T) {
		var parts []Text
		likely, deployed := "", ""
		word := rapid.StringMatching(`[a-zé]{0,9}`)
		for range rapid.IntRange(0, 6).Draw(t, "parts") {
			text, other := word.Draw(t, "text"), word.Draw(t, "other")
			part := Known(text, check.Spot{Entry: &tree.Entry{}})
			if rapid.Bool().Draw(t, "overridden") {
				part = Either(part, Known(other, check.Spot{}))
			} else {
				other = text
			}
			parts, likely, deployed = append(parts, part), likely+text, deployed+other
		}
		encoded := Concat(parts...).Base64()
		want := base64.StdEncoding.EncodeToString([]byte(likely))
		shared := 0
		for _, share := range encoded.Shares() {
			shared += share.Size
		}
		if got, _ := encoded.Likely(); got != want || encoded.Size() != len(want) || shared != len(want) {
			t.Fatalf("got %q, size %d, shares %d; want %q", got, encoded.Size(), shared, want)
		}
		if _, certain := encoded.Exact(); encoded.Least() > base64.StdEncoding.EncodedLen(len(deployed)) || certain && deployed != likely {
			t.Fatalf("least %d and certain %v, but %q can be deployed", encoded.Least(), certain, deployed)
		}
		if decoded, ok := Concat(encoded, Text{}).Decoded(); !ok || decoded.Sketch() != likely || decoded.Least() > len(deployed) {
			t.Fatalf("decoded to %+v", decoded)
		}
	})
}

func TestBudgetStopsDoubling(t *testing.T) {
	var budget Budget
	text := Known("x", check.Spot{})
	for budget.Spend(text) {
		if text = Concat(text, text); len(text.Parts) > 2*maxSteps {
			t.Fatal("the text outgrew the budget")
		}
	}
}
