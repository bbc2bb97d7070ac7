package parallel

import (
	"runtime"
)

// HasSpareCore reports whether work that may not be needed costs no time.
func HasSpareCore() bool { return runtime.GOMAXPROCS(0) > 1 }

// Ahead starts a sync.OnceValue function on a spare core, if there is one.
func Ahead[T any](once func() T) {
	if HasSpareCore() {
		go func() {
			defer func() { _ = recover() }() // The caller that needs the result gets the same panic.
			once()
		}()
	}
}
