// Package parallel spreads work over the machine's cores, where there is enough of it.
package parallel

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Less text than this parses sooner than another thread wakes.
const worthwhileBytes = 32 << 10

// Each calls do for every item, and returns when all are done. size gives an item's bytes.
func Each[T any](items []T, size func(T) int, do func(T)) {
	total := 0
	for _, item := range items {
		total += size(item)
	}
	workers := min(runtime.GOMAXPROCS(0), len(items), 1+total/worthwhileBytes)
	if workers > 1 {
		items = slices.SortedFunc(slices.Values(items), func(a, b T) int { return size(b) - size(a) })
	}
	var next atomic.Int64
	work := func() {
		for i := next.Add(1); int(i) <= len(items); i = next.Add(1) {
			do(items[i-1])
		}
	}
	var others sync.WaitGroup
	// A panic is raised again here, where the engine can report it.
	var fault atomic.Pointer[any]
	for range workers - 1 {
		others.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					fault.Store(&cause)
				}
			}()
			work()
		})
	}
	work()
	others.Wait()
	if cause := fault.Load(); cause != nil {
		panic(*cause)
	}
}
