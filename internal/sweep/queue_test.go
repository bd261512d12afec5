package sweep

import (
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
)

func TestQueueRunsEachTaskOnceAndHonoursLocks(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		holders := map[string]*atomic.Int32{"a": {}, "b": {}, "c": {}}
		runs := map[*task]*atomic.Int32{}
		var tasks []*task
		for range random.IntN(40) {
			each := &task{Entry: &Entry{}}
			for _, lock := range []string{"a", "b", "c"} {
				if random.IntN(3) == 0 {
					each.locks = append(each.locks, lock)
				}
			}
			tasks, runs[each] = append(tasks, each), new(atomic.Int32)
		}
		newQueue(tasks).drain(1+random.IntN(6), func(each *task) {
			runs[each].Add(1)
			for _, lock := range each.locks {
				if holders[lock].Add(1) > 1 {
					t.Errorf("seed %d: two tasks hold %s", seed, lock)
				}
				defer holders[lock].Add(-1)
			}
			runtime.Gosched()
		})
		for _, count := range runs {
			if count.Load() != 1 {
				t.Fatalf("seed %d: a task ran %d times", seed, count.Load())
			}
		}
	}
}

func TestBlockedTaskDoesNotHoldUpTheNext(t *testing.T) {
	locked := &Entry{locks: []string{"port"}}
	first, second, free := &task{Entry: locked}, &task{Entry: locked}, &task{Entry: &Entry{}}
	q := newQueue([]*task{first, second, free})
	if q.take() != first || q.take() != free {
		t.Fatal("the free task did not pass the blocked one")
	}
	q.release(first)
	if q.take() != second {
		t.Fatal("the blocked task did not get its turn")
	}
}
