// Package spell suggests the real key behind a mistyped one.
package spell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	longestKey = 100
	mostSlips  = 3
)

var separators = strings.NewReplacer("_", "", "-", "")

// Nearest returns the known keys that are close enough to be what typed
// meant, best first. Letter case, `_` and `-` cost nothing.
func Nearest(typed string, known []string) []string {
	if len(typed) > longestKey {
		return nil
	}
	type match struct {
		key             string
		distance, exact int
	}
	var matches []match
	folded := fold(typed)
	for _, key := range known {
		if max(len(key)-len(typed), len(typed)-len(key)) > 2*mostSlips {
			continue
		}
		other := fold(key)
		allowed := min(max(len(folded), len(other))/4+1, mostSlips)
		if key == typed || max(len(other)-len(folded), len(folded)-len(other)) > allowed {
			continue
		}
		// Two slips in four letters make another word, as with mode and role.
		if d := distance(folded, other); d <= allowed && max(2*d, 3*d-1) <= max(len(folded), len(other)) {
			matches = append(matches, match{key, d, distance(typed, key)})
		}
	}
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(a.distance-b.distance, a.exact-b.exact, len(b.key)-len(a.key), strings.Compare(a.key, b.key))
	})
	keys := make([]string, len(matches))
	for i, m := range matches {
		keys[i] = m.key
	}
	return slices.Compact(keys)
}

// Kin returns the one known key that is another name for the same thing, as replicaCount is for
// replicas: one begins or ends with the other, which is over half of it. With none or several, it is "".
func Kin(typed string, known []string) string {
	stem := func(key string) string { return strings.TrimSuffix(fold(key), "s") }
	found, own := "", stem(typed)
	for _, key := range known {
		short, long := own, stem(key)
		if len(short) > len(long) {
			short, long = long, short
		}
		if key == typed || key == found || len(short) < 5 || 2*len(short) <= len(long) || !strings.HasPrefix(long, short) && !strings.HasSuffix(long, short) {
			continue
		}
		if found != "" {
			return ""
		}
		found = key
	}
	return found
}

// IsSlip reports whether two keys are one slip apart, and long enough for that not to be chance.
// Keys that differ in a digit, such as port1 and port2, are meant to.
func IsSlip(typed, known string) bool {
	dropDigits := func(key string) string { return strings.TrimRight(key, "0123456789") }
	return len(known) >= 4 && dropDigits(typed) != dropDigits(known) && distance(fold(typed), fold(known)) <= 1
}

func fold(key string) string { return separators.Replace(strings.ToLower(key)) }

// distance counts two swapped neighbours as the one slip that they are.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && len(a) == len(b) {
		for i := 0; i+1 < len(a); i++ {
			if a[i] == b[i+1] && a[i+1] == b[i] && a[:i] == b[:i] && a[i+2:] == b[i+2:] {
				return 1
			}
		}
	}
	return d
}
