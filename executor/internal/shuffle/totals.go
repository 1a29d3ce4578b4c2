package shuffle

import "sync"

// Totals holds what a job's finished tasks have folded. Its workers share a few
// tables, so however many they are, a key that they all meet is sorted only a few times.
type Totals struct {
	mu sync.Mutex
	// idle ends with the table that was used last, which is the likeliest to hold a task's keys.
	idle     []*table
	returned sync.Cond
	// tables counts those that are lent too, and is never above workers.
	tables, workers int
}

// SharedTables is how many tables that many workers share. Absorbing a task's
// totals takes about a tenth of the time that making them does.
func SharedTables(workers int) int { return min(workers, max(2, workers/8)) }

// NewTotals reserves memory, which Free returns. Without a Fold it needs none.
func NewTotals(order Order, sizes Sizes, workers int) (*Totals, error) {
	t := &Totals{workers: workers}
	t.returned.L = &t.mu
	for ; order.Fold != nil && t.tables < SharedTables(workers); t.tables++ {
		table, err := newTable(sizes.Table, order.Fold)
		if err != nil {
			t.Free()
			return nil, err
		}
		t.idle = append(t.idle, table)
	}
	return t, nil
}

// Free returns the tables that no worker has drained.
func (t *Totals) Free() {
	for _, table := range t.idle {
		table.free()
	}
}

func (t *Totals) borrow() *table {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.awaitIdle()
}

// awaitIdle needs t.mu to be held.
func (t *Totals) awaitIdle() (last *table) {
	for len(t.idle) == 0 {
		t.returned.Wait()
	}
	t.idle, last = t.idle[:len(t.idle)-1], t.idle[len(t.idle)-1]
	return last
}

func (t *Totals) giveBack(table *table) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.idle = append(t.idle, table)
	t.returned.Signal()
}

// leave is for a worker that has no more tasks. Each of the last to leave gets a
// table for good, and the others get nil.
func (t *Totals) leave() *table {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.workers--; t.workers >= t.tables {
		return nil
	}
	t.tables--
	return t.awaitIdle()
}
