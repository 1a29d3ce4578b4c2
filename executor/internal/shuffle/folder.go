package shuffle

import (
	"errors"
	"unsafe"
)

// foldQueue is how many records are queued while their slots are prefetched.
const foldQueue = 64

// A folder folds one worker's records. A task folds into a table of its own,
// which a failed try can throw away. A finished task's table is absorbed into
// the job's Totals.
type folder struct {
	task *table
	// spill takes what the tables have no room for.
	spill     overflow
	maxRecord int
	waiting   uint
	queue     [foldQueue]slot
}

func newFolder(sizes Sizes, fold Fold, spill overflow) (*folder, error) {
	task, err := newTable(sizes.Table, fold)
	if err != nil {
		return nil, err
	}
	return &folder{task: task, spill: spill, maxRecord: sizes.MaxRecord}, nil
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
	if err := f.makeRoom(1); err != nil {
		return err
	}
	return f.task.add(key, value, f.spill)
}

func (f *folder) foldWaiting() error {
	records := f.queue[:f.waiting]
	f.waiting = 0
	if err := f.makeRoom(len(records)); err != nil {
		return err
	}
	return f.task.addShort(records, f.spill)
}

// makeRoom empties the task's table if it cannot take more keys.
func (f *folder) makeRoom(more int) error {
	if ok, err := f.task.reserve(more); err != nil || ok && !f.task.heapIsTight() {
		return err
	}
	if err := f.empty(f.task); err != nil {
		return err
	}
	_, err := f.task.reserve(more)
	return err
}

func (f *folder) empty(t *table) error {
	return t.drain(func(slots []slot) error { return f.spillAll(t, slots) })
}

func (f *folder) spillAll(t *table, slots []slot) error {
	for i := range slots {
		if err := f.spill(t.keyOf(&slots[i]), t.totalOf(&slots[i])); err != nil {
			return err
		}
	}
	return nil
}

// keep moves a finished task's totals to the job's.
func (f *folder) keep(totals *Totals) error {
	if f.task.count == 0 {
		return nil
	}
	if err := f.absorbOrTrade(totals); err != nil {
		return err
	}
	return f.empty(f.task)
}

// absorbOrTrade gives the task's own table for a shared one that is empty or too
// full. A full one is then sorted without holding up other workers.
func (f *folder) absorbOrTrade(totals *Totals) (err error) {
	kept, fits := totals.borrow(), false
	defer func() { totals.giveBack(kept) }()
	if kept.count > 0 && !kept.heapIsTight() {
		// Slots arrive in hash order, so they would pile up at the front of a table
		// that had to grow on the way.
		fits, err = kept.reserve(f.task.estimateKeysNotIn(kept))
	}
	if err != nil || !fits {
		f.task, kept = kept, f.task
		return err
	}
	return f.task.drain(func(slots []slot) error { return f.absorb(slots, kept) })
}

func (f *folder) absorb(slots []slot, kept *table) error {
	// The estimate may have been low.
	if fits, err := kept.reserve(len(slots)); err != nil || !fits {
		return errors.Join(err, f.spillAll(f.task, slots))
	}
	short := 0
	for i := range slots {
		prefetch(kept.homeAddress(slots[i].hash))
		if s := slots[i]; s.keyTag() != longKey && s.size <= maxShortTotal {
			slots[i], slots[short] = slots[short], s
			short++
		} else if s.keyTag() == longKey {
			prefetch(unsafe.Pointer(unsafe.SliceData(f.task.at(s.key[0]))))
		}
	}
	err := kept.addShort(slots[:short], f.spill)
	for i := short; i < len(slots) && err == nil; i++ {
		err = kept.add(f.task.keyOf(&slots[i]), f.task.totalOf(&slots[i]), f.spill)
	}
	return err
}

// discard forgets the task's records.
func (f *folder) discard() {
	f.waiting = 0
	f.task.reset()
}
