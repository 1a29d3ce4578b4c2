package shuffle

import "unsafe"

// foldQueue is how many records are queued while their slots are prefetched.
const foldQueue = 64

// A folder folds one worker's records. A task folds into a table of its own,
// which a failed try can throw away. A finished task's table is absorbed into
// one that the worker keeps, so a key that many tasks share is sorted only once.
type folder struct {
	task, kept *table
	// spill takes what the tables have no room for.
	spill     overflow
	maxRecord int
	waiting   uint
	queue     [foldQueue]slot
}

func newFolder(sizes Sizes, fold Fold, spill overflow) (f *folder, err error) {
	f = &folder{spill: spill, maxRecord: sizes.MaxRecord}
	if f.task, err = newTable(sizes.Tables/2, fold); err == nil {
		f.kept, err = newTable(sizes.Tables/2, fold)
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

// Collect implements Sink. It runs for every record, so all that it calls on its
// usual path is small enough to be inlined.
func (f *folder) Collect(key, value []byte) error {
	if len(key) > maxShortKey || len(value) > maxShortTotal || !loadable(key) || !loadable(value) {
		return f.collectAtOnce(key, value)
	}
	t, record := f.task, &f.queue[f.waiting%foldQueue]
	f.waiting++
	record.total, _ = loadWords(value)
	record.size = uint32(len(value))
	low, high := loadWords(key)
	t.setShortKey(record, low, high, len(key))
	prefetch(t.homeAddress(record.hash))
	if f.waiting == foldQueue {
		return f.foldWaiting()
	}
	return nil
}

func (f *folder) collectAtOnce(key, value []byte) error {
	if err := checkSize(key, value, f.maxRecord); err != nil {
		return err
	}
	if err := f.makeRoom(f.task, 1); err != nil {
		return err
	}
	return f.task.add(key, value, f.spill)
}

func (f *folder) foldWaiting() error {
	records := f.queue[:f.waiting]
	f.waiting = 0
	if err := f.makeRoom(f.task, len(records)); err != nil {
		return err
	}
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
	return t.drain(func(slots []slot) error {
		for i := range slots {
			if err := f.spill(t.keyOf(&slots[i]), t.totalOf(&slots[i])); err != nil {
				return err
			}
		}
		return nil
	})
}

// absorb moves a finished task's totals to the kept table.
func (f *folder) absorb() error {
	// In a wide job, a worker's first task is often its only one.
	if f.kept.count == 0 {
		f.task, f.kept = f.kept, f.task
		return nil
	}
	// Slots arrive in hash order, so they would pile up at the front of a table
	// that had to grow on the way.
	if err := f.makeRoom(f.kept, f.task.count); err != nil {
		return err
	}
	return f.task.drain(func(slots []slot) error {
		short := 0
		for i := range slots {
			prefetch(f.kept.homeAddress(slots[i].hash))
			if s := slots[i]; s.keyTag() != longKey && s.size <= maxShortTotal {
				slots[i], slots[short] = slots[short], s
				short++
			} else if s.keyTag() == longKey {
				prefetch(unsafe.Pointer(unsafe.SliceData(f.task.at(s.key[0]))))
			}
		}
		err := f.kept.addShort(slots[:short], f.spill)
		for i := short; i < len(slots) && err == nil; i++ {
			err = f.kept.add(f.task.keyOf(&slots[i]), f.task.totalOf(&slots[i]), f.spill)
		}
		return err
	})
}

// discard forgets the task's records.
func (f *folder) discard() {
	f.waiting = 0
	f.task.reset()
}
