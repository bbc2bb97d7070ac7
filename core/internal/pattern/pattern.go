// Package pattern compiles regular expressions: users' within a bound, and our own on first use.
package pattern

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// MaxSize is the most instructions that a pattern may have. The matcher recurses
// once for each branch and group, and a browser's stack is small.
const MaxSize = 20_000

// Size counts the instructions that a pattern compiles to. It is 0 for one that is not valid.
func Size(pattern string) int {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return 0
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return 0
	}
	return len(program.Inst)
}

// Compile is regexp.Compile within MaxSize.
func Compile(pattern string) (*regexp.Regexp, error) {
	if Size(pattern) > MaxSize {
		return nil, fmt.Errorf("the pattern has more than %d parts", MaxSize)
	}
	return regexp.Compile(pattern)
}

// HasAny reports whether text holds one of the words. It is a quick test to put before a pattern.
func HasAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// Lazy is regexp.MustCompile, put off until the first call. A run uses few of our patterns, and compiling all would slow each start.
func Lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
