package shuffle

// foldBatch is how many records wait so that their cache misses can overlap.
const foldBatch = 64

// A folder folds one worker's records. A task folds into a table of its own,
// which a failed try can throw away. A finished task's table is absorbed into
// one that the worker keeps, so a key that many tasks share is sorted only once.
type folder struct {
	task, kept *table
	// spill takes what the tables have no room for.
	spill   overflow
	batch   [foldBatch]slot
	waiting int
	warmth  uint32
}

func newFolder(size int, fold Fold, spill overflow) (f *folder, err error) {
	f = &folder{spill: spill}
	if f.task, err = newTable(size/2, fold); err == nil {
		f.kept, err = newTable(size/2, fold)
	}
	return f, err
}

func (f *folder) free() {
	for _, t := range []*table{f.task, f.kept} {
		if t != nil {
			t.free()
		}
	}
}

// addShort takes a record that fits in a slot.
func (f *folder) addShort(key, value []byte) error {
	record := &f.batch[f.waiting%foldBatch]
	f.task.setShortKey(record, key)
	record.total, record.size = word(value), uint32(len(value))
	if f.waiting++; f.waiting == foldBatch {
		return f.foldWaiting()
	}
	return nil
}

func (f *folder) addLong(key, value []byte) error {
	if err := f.makeRoom(f.task, 1); err != nil {
		return err
	}
	return f.task.add(key, value, f.spill)
}

func (f *folder) foldWaiting() error {
	records := f.batch[:f.waiting]
	f.waiting = 0
	if err := f.makeRoom(f.task, len(records)); err != nil {
		return err
	}
	f.warmth = f.task.warm(records)
	return f.task.addShort(records, f.spill)
}

// makeRoom empties a table that cannot take more keys.
func (f *folder) makeRoom(t *table, more int) error {
	if ok, err := t.reserve(more); err != nil || ok && !t.heapIsTight() {
		return err
	}
	if err := f.empty(t); err != nil {
		return err
	}
	_, err := t.reserve(more)
	return err
}

func (f *folder) empty(t *table) error {
	return t.drain(func(s *slot) error { return f.spill(t.keyOf(s), t.totalOf(s)) })
}

// absorb moves a finished task's totals to the kept table.
func (f *folder) absorb() error {
	// Slots arrive in hash order, so they would pile up at the front of a table
	// that had to grow on the way.
	if err := f.makeRoom(f.kept, f.task.count); err != nil {
		return err
	}
	err := f.task.drain(func(s *slot) error {
		if s.keyTag() == longKey || s.size > maxShortTotal {
			return f.kept.add(f.task.keyOf(s), f.task.totalOf(s), f.spill)
		}
		f.batch[f.waiting] = *s
		if f.waiting++; f.waiting == foldBatch {
			return f.absorbWaiting()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return f.absorbWaiting()
}

func (f *folder) absorbWaiting() error {
	records := f.batch[:f.waiting]
	f.waiting = 0
	f.warmth = f.kept.warm(records)
	return f.kept.addShort(records, f.spill)
}

// discard forgets the task's records.
func (f *folder) discard() {
	f.waiting = 0
	clear(f.task.slots)
	f.task.count, f.task.heap = 0, f.task.heap[:0]
}
