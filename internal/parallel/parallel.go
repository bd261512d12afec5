// Package parallel spreads independent work over the available cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for every index below count and waits for all calls. The
// caller's goroutine takes part, so one item costs no other.
func Each(count int, work func(index int)) {
	var next atomic.Int64
	drain := func() {
		for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
			work(index)
		}
	}
	var helpers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
}

// Map returns transform's result for each item, in the order of items.
func Map[T, R any](items []T, transform func(T) R) []R {
	results := make([]R, len(items))
	Each(len(items), func(i int) { results[i] = transform(items[i]) })
	return results
}
