// Package checkpoint stores finished tasks, so that a later attempt need not
// run them again.
//
// A checkpoint is one file:
//
//	payload   a map task's batches, or the bytes of a part file
//	summary   JSON
//	trailer   the summary's length and its CRC-32C (4 bytes each, big-endian), then "LBCKPT01"
//
// The summary holds the payload's length and CRC-32C. The trailer is written
// last and every byte is verified on loading, so a file needs no sync and no
// rename: one that is cut short or damaged simply does not load.
//
// A file with compressed batches is version 2, and ends in "LBCKPT02".
package checkpoint

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"path/filepath"
	"slices"

	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

const (
	magicV1, magicV2 = "LBCKPT01", "LBCKPT02"
	trailerSize      = 8 + len(magicV1)
	// maxSummary keeps a damaged length from exhausting memory.
	maxSummary = 64 << 20
)

// A Task is what a finished task leaves beside its payload.
type Task struct {
	Counters report.Counters `json:"counters"`
	// Batches lie in the payload of a map task that has reducers.
	Batches []*shuffle.Batch `json:"runs,omitempty"`
	// Part is the name of the part file that the payload is, if it is one.
	Part string `json:"part,omitempty"`
}

type summary struct {
	Fingerprint string `json:"fingerprint"`
	Name        string `json:"name"`
	Length      int64  `json:"length"`
	Checksum    uint32 `json:"checksum"`
	Task
}

// A Store holds one job's checkpoints.
type Store struct {
	Disk scratch.Disk
	Dir  string
	// Fingerprint stands for all that the tasks' results depend on.
	Fingerprint string
}

func newChecksum() hash.Hash32 { return crc32.New(crc32.MakeTable(crc32.Castagnoli)) }

func checksumOf(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

func (s Store) path(name string) string { return filepath.Join(s.Dir, name) }

// A Writer takes a checkpoint's payload.
type Writer struct {
	*shuffle.SpillFile
	summary  summary
	checksum hash.Hash32
}

// Create starts a checkpoint, which replaces any of the same name.
func (s Store) Create(name string) *Writer {
	return &Writer{shuffle.NewSpillFile(s.Disk, s.path(name)), summary{Fingerprint: s.Fingerprint, Name: name}, newChecksum()}
}

func (w *Writer) Write(data []byte) (int, error) {
	w.checksum.Write(data)
	return w.SpillFile.Write(data)
}

// Commit makes the checkpoint loadable. A Writer that is only closed leaves one
// that is not.
func (w *Writer) Commit(task Task) error {
	w.summary.Length, w.summary.Checksum, w.summary.Task = w.Size(), w.checksum.Sum32(), task
	encoded, err := json.Marshal(w.summary)
	if err != nil {
		return err
	}
	trailer := binary.BigEndian.AppendUint32(nil, uint32(len(encoded)))
	trailer = binary.BigEndian.AppendUint32(trailer, checksumOf(encoded))
	magic := magicV1
	if slices.ContainsFunc(task.Batches, func(batch *shuffle.Batch) bool { return batch.Block > 0 }) {
		magic = magicV2
	}
	_, err = w.SpillFile.Write(append(append(encoded, trailer...), magic...))
	return errors.Join(err, w.Close())
}

// Load verifies a checkpoint. The error matches fs.ErrNotExist if there is none.
func (s Store) Load(name string) (Task, error) {
	return s.Copy(name, io.Discard)
}

// Copy is Load, and also writes the payload to w. After an error, what w has
// received is not to be used.
func (s Store) Copy(name string, w io.Writer) (Task, error) {
	file, size, err := s.Disk.Open(s.path(name))
	if err != nil {
		return Task{}, err
	}
	defer file.Close()
	found, err := readSummary(file, size)
	if err != nil {
		return Task{}, err
	}
	if found.Fingerprint != s.Fingerprint || found.Name != name {
		return Task{}, errors.New("the input, the shipped files or the settings have changed")
	}
	checksum := newChecksum()
	if _, err := io.CopyN(io.MultiWriter(checksum, w), io.NewSectionReader(file, 0, size), found.Length); err != nil {
		return Task{}, err
	}
	if checksum.Sum32() != found.Checksum {
		return Task{}, errDamaged
	}
	for _, batch := range found.Batches {
		batch.Path = s.path(name)
	}
	return found.Task, nil
}

var errDamaged = errors.New("the checkpoint is unfinished or damaged")

func readSummary(file io.ReaderAt, size int64) (found summary, err error) {
	var trailer [trailerSize]byte
	end := size - int64(trailerSize)
	if end < 0 {
		return found, errDamaged
	}
	if _, err := file.ReadAt(trailer[:], end); err != nil {
		return found, err
	}
	length := int64(binary.BigEndian.Uint32(trailer[:]))
	if version := string(trailer[8:]); version != magicV1 && version != magicV2 || length > min(end, maxSummary) {
		return found, errDamaged
	}
	encoded := make([]byte, length)
	if _, err := file.ReadAt(encoded, end-length); err != nil {
		return found, err
	}
	if checksumOf(encoded) != binary.BigEndian.Uint32(trailer[4:]) {
		return found, errDamaged
	}
	if err := json.Unmarshal(encoded, &found); err != nil {
		return found, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return found, nil
}

// Remove deletes a checkpoint. The error matches fs.ErrNotExist if there is none.
func (s Store) Remove(name string) error { return s.Disk.Remove(s.path(name)) }
