package diff

import (
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/seqfile"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

const (
	// maxHeld bounds a SequenceFile's record and a codec's block. Lines are
	// hashed as they pass, and may be of any length.
	maxHeld = 256 << 20
	// maxQuoted is how much of a record a message shows.
	maxQuoted = 200
)

// A record is a line, or a SequenceFile's key and value. The zero record stands
// for the end of the file.
type record struct {
	digest [sha256.Size]byte
	size   int64
	// start is valid only until the part's next record is read.
	start []byte
}

func (r record) String() string {
	switch {
	case r.size == 0:
		return "the end of the file"
	case r.size > int64(len(r.start)):
		return fmt.Sprintf("%q... (%d bytes)", r.start, r.size)
	}
	return fmt.Sprintf("%q", r.start)
}

// A part yields the records of one file.
type part struct {
	io.Closer
	path storage.Path
	// pieces passes the next record to add, a piece at a time.
	pieces func() error
	hash   hash.Hash
	record record
}

func openPart(ctx context.Context, fs storage.FS, info storage.Info) (*part, error) {
	file, err := fs.Open(ctx, info)
	if err != nil {
		return nil, err
	}
	p := &part{Closer: file, path: info.Path, hash: sha256.New()}
	if err := p.chooseFormat(file, info); err != nil {
		file.Close()
		return nil, p.explain(err)
	}
	return p, nil
}

func (p *part) chooseFormat(file io.ReadSeeker, info storage.Info) error {
	text := bufio.NewReaderSize(file, 64<<10)
	// A SequenceFile starts with SEQ and a version byte, whereas text such as SEQUEL has a letter there.
	head, err := text.Peek(len(seqfile.Magic) + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if err == nil && string(head[:len(seqfile.Magic)]) == seqfile.Magic && head[len(seqfile.Magic)] < '\t' {
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			return err
		}
		records, err := seqfile.NewReader(file, info.Size, maxHeld)
		p.pieces = func() error { return p.addPair(records) }
		return err
	}
	if format := codec.ForFile(info.Path.Name); format != nil {
		decoder := format.NewDecoder(maxHeld)
		if err := decoder.Reset(text); err != nil {
			return err
		}
		text = bufio.NewReaderSize(decoder, 64<<10)
	}
	p.pieces = func() error { return p.addLine(text) }
	return nil
}

// next returns io.EOF after the last record.
func (p *part) next() (record, error) {
	p.hash.Reset()
	p.record = record{start: p.record.start[:0]}
	if err := p.pieces(); errors.Is(err, io.EOF) {
		return record{}, io.EOF
	} else if err != nil {
		return record{}, p.explain(err)
	}
	p.hash.Sum(p.record.digest[:0])
	return p.record, nil
}

func (p *part) add(piece []byte) {
	p.hash.Write(piece)
	p.record.size += int64(len(piece))
	p.record.start = append(p.record.start, piece[:min(len(piece), maxQuoted-len(p.record.start))]...)
}

func (p *part) addLine(text *bufio.Reader) error {
	for {
		piece, err := text.ReadSlice('\n')
		p.add(piece)
		if errors.Is(err, io.EOF) && p.record.size > 0 {
			return nil
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

func (p *part) addPair(records *seqfile.Reader) error {
	key, value, err := records.Next()
	if err != nil {
		return err
	}
	// The digest also covers the classes and the key's length, which change what the bytes mean.
	fmt.Fprintln(p.hash, records.KeyClass, records.ValueClass, len(key))
	p.add(key)
	p.add([]byte{'\t'})
	p.add(value)
	return nil
}

func (p *part) explain(err error) error {
	return failure.Default(failure.InputCorrupt, fmt.Errorf("%s: %w", p.path, err))
}
