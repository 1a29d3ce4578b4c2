package seqfile

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// ReadBufferSize is how much a Reader reads at once.
const ReadBufferSize = 64 << 10

var (
	errNotSequenceFile = errors.New("not a SequenceFile")
	errBadSync         = errors.New("a sync marker is not the header's")
	errBadBlock        = errors.New("a block's lengths do not match its records")
)

// A Reader yields a file's records in order. Its errors are those of the file,
// failure.NeedsJava, failure.LimitExceeded, or plain ones that mean corruption.
type Reader struct {
	Header
	sync    []byte
	limit   int
	decoder codec.Decoder

	file      io.ReadSeeker
	in        *bufio.Reader
	size      int64
	position  int64 // of the next byte of in
	offset    int64 // of the last record or block
	stopAfter int64 // a sync from here on ends the records

	large    []byte // a record that does not fit the buffer
	source   bytes.Reader
	section  io.LimitedReader
	decoded  []byte // a block, or one value
	sections [sectionCount][]byte
	left     int64 // records in sections
}

// NewReader reads the header of a file of the given size, which stands at its
// start. The Reader refuses a record of more than limit bytes, and a block of
// more than that and codec.MinLimit together.
func NewReader(file io.ReadSeeker, size int64, limit int) (*Reader, error) {
	r := &Reader{file: file, in: bufio.NewReaderSize(file, int(min(max(size, 64), ReadBufferSize))),
		size: size, stopAfter: size, limit: limit}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Reader) readHeader() error {
	start, err := r.take(int64(len(Magic)) + 1)
	if errors.Is(err, errCut) || err == nil && !bytes.HasPrefix(start, []byte(Magic)) {
		return errNotSequenceFile
	} else if err != nil {
		return err
	}
	if v := start[len(Magic)]; v > version {
		return fmt.Errorf("unknown SequenceFile version %d", v)
	} else if v < version {
		return failure.New(failure.NeedsJava, "the Go engine reads SequenceFile version %d, not %d", version, v)
	}
	if r.KeyClass, err = r.readClass(); err != nil {
		return err
	}
	if r.ValueClass, err = r.readClass(); err != nil {
		return err
	}
	flags, err := r.take(2)
	if err != nil {
		return err
	}
	compressed := flags[0] != 0
	if r.Blocks = flags[1] != 0; r.Blocks && !compressed {
		return errors.New("the header has blocks but no codec")
	}
	if compressed {
		class, err := r.readClass()
		if err != nil {
			return err
		}
		if r.Codec = codec.ForClass(class); r.Codec == nil {
			return failure.New(failure.NeedsJava, "the codec %q is a Java class that the Go engine lacks", class)
		}
	}
	if err := r.skipMetadata(); err != nil {
		return err
	}
	marker, err := r.take(markerSize)
	r.sync = append([]byte(syncEscape), marker...)
	return err
}

func (r *Reader) readClass() (string, error) {
	const maxClassName = 1 << 10
	size, err := r.readLength()
	if err != nil {
		return "", err
	}
	if size > maxClassName {
		return "", fmt.Errorf("a class name claims %d bytes", size)
	}
	name, err := r.take(size)
	return string(name), err
}

func (r *Reader) skipMetadata() error {
	word, err := r.take(4)
	if err != nil {
		return err
	}
	for range 2 * int64(binary.BigEndian.Uint32(word)) {
		size, err := r.readLength()
		if err != nil {
			return err
		}
		if err := r.skip(size); err != nil {
			return err
		}
	}
	return nil
}

// Restrict limits the Reader, before its first record, to the split [start, end):
// from the first sync in the split up to the first after it. The header counts
// as a sync.
func (r *Reader) Restrict(start, end int64) error {
	r.stopAfter = end
	if start > r.position {
		if _, err := r.file.Seek(start, io.SeekStart); err != nil {
			return err
		}
		r.in.Reset(r.file)
		r.position = start
		if err := r.skipToSync(); err != nil {
			return err
		}
	}
	if r.position >= end {
		r.size = r.position
	}
	return nil
}

func (r *Reader) skipToSync() error {
	for r.position < r.stopAfter {
		window, err := r.in.Peek(r.in.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if n := bytes.Index(window, r.sync); n >= 0 {
			return r.skip(int64(n))
		}
		if errors.Is(err, io.EOF) {
			r.size = r.position
			return nil
		}
		if err := r.skip(int64(len(window) - syncSize + 1)); err != nil {
			return err
		}
	}
	return nil
}

// Offset is where the last record, or its block, starts in the file. After an
// error it is where the damaged one starts.
func (r *Reader) Offset() int64 { return r.offset }

// Next returns io.EOF after the last record. The slices are valid only until
// the following call.
func (r *Reader) Next() (key, value []byte, err error) {
	for r.left == 0 {
		if r.offset = r.position; r.position >= r.size {
			return nil, nil, io.EOF
		}
		synced, err := r.readSync()
		switch {
		case err != nil:
			return nil, nil, err
		case synced && r.offset >= r.stopAfter:
			r.size = r.position
		case !synced && r.Blocks:
			return nil, nil, errBadSync
		case !synced:
			return r.readRecord()
		case r.Blocks:
			if err := r.readBlock(); err != nil {
				return nil, nil, err
			}
		}
	}
	key, keyOK := r.cut(keyLengths, keys)
	value, valueOK := r.cut(valueLengths, values)
	if r.left--; !keyOK || !valueOK || r.left == 0 && len(r.sections[keys])+len(r.sections[values]) > 0 {
		return nil, nil, errBadBlock
	}
	if len(key)+len(value) > r.limit {
		return nil, nil, overLimit("record", r.limit)
	}
	return key, value, nil
}

// readSync moves past a sync, if one comes next.
func (r *Reader) readSync() (bool, error) {
	next, err := r.in.Peek(len(syncEscape))
	if err != nil || string(next) != syncEscape {
		return false, asCut(err)
	}
	sync, err := r.take(int64(syncSize))
	if err == nil && !bytes.Equal(sync, r.sync) {
		err = errBadSync
	}
	return true, err
}

func (r *Reader) readRecord() (key, value []byte, err error) {
	words, err := r.take(8)
	if err != nil {
		return nil, nil, err
	}
	size, keySize := int64(binary.BigEndian.Uint32(words)), int64(binary.BigEndian.Uint32(words[4:]))
	switch {
	case keySize > size:
		return nil, nil, fmt.Errorf("a record of %d bytes claims a key of %d", size, keySize)
	case size > r.size-r.position:
		return nil, nil, fmt.Errorf("a record claims %d bytes: %w", size, errCut)
	case size > int64(r.limit):
		return nil, nil, overLimit("record", r.limit)
	}
	record, err := r.take(size)
	if err != nil {
		return nil, nil, err
	}
	key, value = record[:keySize:keySize], record[keySize:size:size]
	if r.Codec == nil || len(value) == 0 {
		return key, value, nil
	}
	r.source.Reset(value)
	r.decoded = r.decoded[:0]
	if err := r.decode(&r.source, "record", r.limit); err != nil {
		return nil, nil, err
	}
	return key, r.decoded, nil
}

func (r *Reader) readBlock() error {
	count, err := r.readLength()
	if err != nil {
		return err
	}
	r.decoded = r.decoded[:0]
	var ends [sectionCount]int
	for i := range ends {
		size, err := r.readLength()
		if err != nil {
			return err
		}
		if size > r.size-r.position {
			return fmt.Errorf("a block claims %d bytes: %w", size, errCut)
		}
		if r.section = (io.LimitedReader{R: r.in, N: size}); size > 0 {
			if err := r.decode(&r.section, "block", r.limit+codec.MinLimit); err != nil {
				return err
			}
		}
		r.position += size - r.section.N
		if err := r.skip(r.section.N); err != nil {
			return err
		}
		ends[i] = len(r.decoded)
	}
	start := 0
	for i, end := range ends {
		r.sections[i], start = r.decoded[start:end], end
	}
	if r.left = count; count == 0 && start > 0 {
		return errBadBlock
	}
	return nil
}

// decode appends a compressed stream to r.decoded, which may grow to limit.
func (r *Reader) decode(compressed io.Reader, what string, limit int) error {
	if r.decoder == nil {
		r.decoder = r.Codec.NewDecoder(r.limit)
	}
	if err := r.decoder.Reset(compressed); err != nil {
		return err
	}
	for {
		if len(r.decoded) == cap(r.decoded) {
			r.decoded = append(make([]byte, 0, min(max(2*len(r.decoded), 4<<10), limit+1)), r.decoded...)
		}
		n, err := r.decoder.Read(r.decoded[len(r.decoded):cap(r.decoded)])
		r.decoded = r.decoded[:len(r.decoded)+n]
		switch {
		case len(r.decoded) > limit:
			return overLimit(what, limit)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}

// cut takes the next item off a section of the block.
func (r *Reader) cut(lengths, items int) ([]byte, bool) {
	n, size := VInt(r.sections[lengths])
	section := r.sections[items]
	if size == 0 || n < 0 || n > int64(len(section)) {
		return nil, false
	}
	r.sections[lengths], r.sections[items] = r.sections[lengths][size:], section[n:]
	return section[:n:n], true
}

func (r *Reader) readLength() (int64, error) {
	window, err := r.in.Peek(maxVIntSize)
	n, size := VInt(window)
	if size == 0 {
		return 0, cmp.Or(asCut(err), errCut)
	}
	if n < 0 {
		return 0, fmt.Errorf("a length is %d", n)
	}
	return n, r.skip(int64(size))
}

// take returns the next n bytes, which are valid until the next read.
func (r *Reader) take(n int64) ([]byte, error) {
	if n <= int64(r.in.Size()) {
		data, err := r.in.Peek(int(n))
		if err != nil {
			return nil, asCut(err)
		}
		return data, r.skip(n)
	}
	if int64(cap(r.large)) < n {
		r.large = make([]byte, n)
	}
	_, err := io.ReadFull(r.in, r.large[:n])
	r.position += n
	return r.large[:n], asCut(err)
}

func (r *Reader) skip(n int64) error {
	_, err := r.in.Discard(int(n))
	r.position += n
	return asCut(err)
}

func asCut(err error) error {
	if err != nil && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)) {
		return errCut
	}
	return err
}

func overLimit(what string, limit int) error {
	return failure.New(failure.LimitExceeded, "a %s is over the limit of %d bytes, which grows with the memory budget", what, limit)
}
