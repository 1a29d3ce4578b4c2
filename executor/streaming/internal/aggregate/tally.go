package aggregate

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/maphash"
	"io"
	"os"
)

const (
	// bytesPerItem is what a map's entry costs beside the item's own bytes.
	bytesPerItem = 80
	// bucketCount keeps the open files few. Each level divides the items by it.
	bucketCount = 8
	// progressStep is how many items are counted between calls of Room.Progress.
	progressStep = 1 << 10
)

// Room is what a function may use to tell a key's values apart.
type Room struct {
	// Bytes bounds the items that are held in memory.
	Bytes int
	// Dir returns a folder for the rest.
	Dir func() (string, error)
	// Progress is called during long work, which its error stops.
	Progress func() error
}

// A tally counts how often each item occurs, in bounded memory. When its map is
// full it deals the entries into files by their hash, so that equal items share a
// file, and each file can later be counted alone by another tally.
type tally struct {
	room   *Room
	counts map[string]int64
	bytes  int
	// seed differs from tally to tally, or a file's items would all meet again.
	seed    maphash.Seed
	buckets []bucket
}

// A bucket is a file of entries: a length, an item and a count.
type bucket struct {
	*bufio.Writer
	file *os.File
}

func (t *tally) add(item []byte, count int64) error {
	if t.Full() {
		if err := t.spill(); err != nil {
			return err
		}
	}
	if t.counts == nil {
		t.counts = map[string]int64{}
	}
	before := len(t.counts)
	t.counts[string(item)] += count
	t.bytes += (len(t.counts) - before) * (len(item) + bytesPerItem)
	return nil
}

// Full allows two items of any size, so that every level makes headway.
func (t *tally) Full() bool { return t.bytes > t.room.Bytes && len(t.counts) > 1 }

func (t *tally) spill() error {
	if t.buckets == nil {
		t.seed = maphash.MakeSeed()
	}
	for len(t.buckets) < bucketCount {
		dir, err := t.room.Dir()
		if err != nil {
			return err
		}
		file, err := os.CreateTemp(dir, "aggregate-")
		if err != nil {
			return err
		}
		t.buckets = append(t.buckets, bucket{bufio.NewWriterSize(file, 32<<10), file})
	}
	var entry []byte
	for item, count := range t.counts {
		entry = binary.AppendUvarint(entry[:0], uint64(len(item)))
		entry = binary.AppendVarint(append(entry, item...), count)
		if _, err := t.buckets[maphash.String(t.seed, item)%bucketCount].Write(entry); err != nil {
			return err
		}
	}
	clear(t.counts)
	t.bytes = 0
	return nil
}

// eachCount yields the count of every different item, in no order.
func (t *tally) eachCount(yield func(count int64)) error {
	if t.buckets == nil {
		for _, count := range t.counts {
			yield(count)
		}
		return nil
	}
	err := t.spill()
	t.counts = nil
	for i, b := range t.buckets {
		err = errors.Join(err, b.Flush(), b.file.Close())
		t.buckets[i].Writer = nil
	}
	for i := 0; i < len(t.buckets) && err == nil; i++ {
		part := tally{room: t.room}
		if err = part.load(t.buckets[i].file.Name()); err == nil {
			err = part.eachCount(yield)
		}
		part.Close()
	}
	return err
}

// load adds a bucket's entries, and removes its file.
func (t *tally) load(name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	var item []byte
	for entries, n := bufio.NewReaderSize(file, 32<<10), 0; ; n++ {
		if n%progressStep == 0 {
			if err := t.room.Progress(); err != nil {
				return err
			}
		}
		size, err := binary.ReadUvarint(entries)
		if err == io.EOF {
			return os.Remove(name)
		} else if err != nil {
			return err
		}
		item = append(item[:0], make([]byte, size)...)
		if _, err := io.ReadFull(entries, item); err != nil {
			return err
		}
		count, err := binary.ReadVarint(entries)
		if err == nil {
			err = t.add(item, count)
		}
		if err != nil {
			return err
		}
	}
}

// Close drops the files. Any that cannot be removed go with the task's folder.
func (t *tally) Close() {
	for _, b := range t.buckets {
		_ = b.file.Close()
		_ = os.Remove(b.file.Name())
	}
}
