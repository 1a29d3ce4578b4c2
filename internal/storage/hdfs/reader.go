package hdfs

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"

	gohdfs "github.com/colinmarc/hdfs/v2"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// packetSize is what a DataNode sends at a time.
const packetSize = 64 << 10

// Open implements storage.Store. A file may have grown since it was listed, but
// not shrunk or been replaced.
func (s *Store) Open(ctx context.Context, file storage.Info) (io.ReadSeekCloser, error) {
	if file.NeedsJava != nil {
		return nil, file.NeedsJava
	}
	line, leaveLine := s.session.joinIdlestLine()
	source := &source{store: s, line: line, info: file, buffer: make([]byte, pieceSize)}
	if err := s.do(ctx, "open", file.Path, func(*gohdfs.Client) error { return source.open() }); err != nil {
		leaveLine()
		return nil, err
	}
	return &reader{ctx: ctx, source: source, leaveLine: leaveLine, Cursor: storage.Cursor{Size: file.Size}}, nil
}

type reader struct {
	storage.Cursor
	ctx       context.Context
	source    *source
	leaveLine func()
	// held is what was fetched from heldAt on, and not read yet.
	held   []byte
	heldAt int64
}

func (r *reader) Read(p []byte) (int, error) {
	if len(r.held) == 0 || r.heldAt != r.Offset {
		offset, wanted := r.Offset, len(p)
		err := r.source.store.waiter.Do(r.ctx, func() (err error) {
			r.held, err = interruptibly(r.ctx, func() ([]byte, error) { return r.source.fetch(offset, wanted) })
			return err
		})
		if err != nil {
			return 0, err
		}
		if len(r.held) == 0 {
			return 0, io.EOF
		}
	}
	n := copy(p, r.held)
	r.Offset += int64(n)
	r.held, r.heldAt = r.held[n:], r.Offset
	return n, nil
}

// Growing implements storage.Grower.
func (r *reader) Growing() bool { return r.source.growing.Load() }

func (r *reader) Close() error {
	r.leaveLine()
	// An interrupted fetch may still hold the lock.
	go func() {
		r.source.mu.Lock()
		defer r.source.mu.Unlock()
		r.source.drop()
	}()
	return nil
}

// A source is the half of a reader that an interrupted call may go on using.
type source struct {
	store *Store
	line  *line
	info  storage.Info
	// growing says that a writer held the file open when its blocks were looked up.
	growing atomic.Bool

	mu     sync.Mutex
	file   *gohdfs.FileReader // nil after a failure
	buffer []byte
	// isConfirmed is true once file's blocks are known to be those of info.
	isConfirmed bool
}

// open also looks up afresh where the blocks are.
func (s *source) open() error {
	client, err := s.store.session.clientOn(s.line)
	if err != nil {
		return err
	}
	file, err := client.Open(s.info.Path.Name)
	if err != nil {
		// Opening an encrypted file fails where the client cannot get its key.
		if info, statErr := client.Stat(s.info.Path.Name); statErr == nil && isEncrypted(info) {
			return describe(s.info.Path, info).NeedsJava
		}
		return err
	}
	if err := s.checkIsListed(file.Stat()); err != nil {
		return err
	}
	s.file, s.isConfirmed = file, false
	return nil
}

func (s *source) checkIsListed(info fs.FileInfo) error {
	now := describe(s.info.Path, info)
	listedID, _, _ := strings.Cut(s.info.Version, "-")
	switch {
	case now.NeedsJava != nil:
		return now.NeedsJava
	case now.IsDir:
		return failure.New(failure.InvalidJob, "it is a folder")
	case now.Size < s.info.Size || listedID != "" && !strings.HasPrefix(now.Version, listedID+"-"):
		return failure.New(failure.InputChanged, "it was replaced or cut short after it was listed")
	}
	return nil
}

// confirm follows the client's first read, in which it looks the blocks up by name. They
// are the listed file's only if the name still leads to that.
func (s *source) confirm() error {
	client, err := s.store.session.clientOn(s.line)
	if err != nil {
		return err
	}
	info, err := client.Stat(s.info.Path.Name)
	if err != nil {
		return removedMeansChanged(err)
	}
	return s.checkIsListed(info)
}

func (s *source) drop() {
	if s.file != nil {
		s.file.Close()
		s.file = nil
	}
}

// fetch returns bytes from offset on, or none at the end of the file. It takes whole
// packets, and so may return more than is wanted.
func (s *source) fetch(offset int64, wanted int) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// The client hands on the start of a packet unchecked if its connection breaks, and does not
	// say so. It then shuns that DataNode, so a second try is likely to get through.
	for range 2 {
		breaks := s.line.breaks.Load()
		if content, err := s.fetchOnce(offset, wanted); err != nil || s.line.breaks.Load() == breaks {
			return content, err
		}
		s.drop()
	}
	return nil, s.unserved(offset, io.ErrUnexpectedEOF)
}

func (s *source) fetchOnce(offset int64, wanted int) ([]byte, error) {
	if s.file == nil {
		if err := s.reopen(); err != nil {
			return nil, explain("read", s.info.Path, err)
		}
	}
	// The client learns the length of a file that is still open only when it reads.
	_, err := s.file.Read(nil)
	s.growing.Store(isUnderConstruction(s.file))
	n := 0
	if err == nil || errors.Is(err, io.EOF) {
		if !s.isConfirmed {
			if err := s.confirm(); err != nil {
				s.drop()
				return nil, explain("read", s.info.Path, err)
			}
			s.isConfirmed = true
		}
		// The client refuses to seek past the end, and to nowhere else.
		if _, err := s.file.Seek(offset, io.SeekStart); err != nil {
			return nil, nil
		}
		// The client has tried every replica before it fails.
		n, err = io.ReadAtLeast(s.file, s.buffer, max(1, min(wanted, len(s.buffer)-packetSize)))
	}
	if n > 0 || errors.Is(err, io.EOF) && offset >= s.info.Size {
		return s.buffer[:n], nil
	}
	s.drop()
	// The error may be a DataNode's or the NameNode's. Asking the latter tells which.
	if err := s.reopen(); err != nil {
		return nil, explain("read", s.info.Path, err)
	}
	if _, remote := errors.AsType[remoteError](err); remote {
		return nil, explain("read", s.info.Path, err)
	}
	return nil, s.unserved(offset, err)
}

func (s *source) unserved(offset int64, err error) error {
	return failure.New(failure.HDFSMissingBlock, "read %s: no DataNode serves the block at offset %d: %v", s.info.Path, offset, err)
}

// isUnderConstruction reads a field that the client keeps to itself. Its only public
// way to ask is RecoverLease, which would take the file from its writer.
func isUnderConstruction(file *gohdfs.FileReader) bool {
	return reflect.ValueOf(file).Elem().FieldByName("underConstruction").Bool()
}

func (s *source) reopen() error { return removedMeansChanged(s.open()) }

func removedMeansChanged(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return failure.New(failure.InputChanged, "it was removed while it was read")
	}
	return err
}
