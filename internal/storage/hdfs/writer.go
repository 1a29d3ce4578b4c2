package hdfs

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"

	gohdfs "github.com/colinmarc/hdfs/v2"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// pieceSize is how much a writer gathers before it sends, and the most that a reader fetches at once.
const pieceSize = 4 * packetSize

// Create implements storage.Store.
func (s *Store) Create(ctx context.Context, path storage.Path) (io.WriteCloser, error) {
	w := &writer{ctx: ctx, sink: &sink{store: s, path: path}}
	tried := false
	err := s.do(ctx, "create", path, func(client *gohdfs.Client) error {
		parent, err := stat(client, path.Dir())
		if err != nil {
			return err
		}
		mode, err := s.modeIn(client, path.Dir(), parent, 0o666)
		if err != nil {
			return err
		}
		defaults, err := client.ServerDefaults()
		if err != nil {
			return err
		}
		k := w.sink
		k.replication = cmp.Or(int(s.replication), defaults.Replication)
		k.blockSize = cmp.Or(s.blockSize, defaults.BlockSize)
		w.needsJava = describe(path.Dir(), parent).NeedsJava
		k.file, err = client.CreateFile(path.Name, k.replication, k.blockSize, mode)
		switch {
		case errors.Is(err, fs.ErrExist) && tried:
			// If an earlier try made the file and its reply was lost, the sink
			// takes it up like any other that was interrupted.
			if info, statErr := stat(client, path); statErr != nil || !info.IsDir() && info.Size() == 0 {
				return statErr
			}
		case err != nil && isEncrypted(parent) && failure.ReasonOf(classify(err)) == failure.Unknown && !errors.Is(err, fs.ErrExist):
			return w.needsJava // The client could not get the key.
		}
		tried = tried || failure.ReasonOf(explain("create", path, err)) == failure.HDFSUnavailable
		return err
	})
	if err != nil {
		return nil, err
	}
	return w, nil
}

// A writer gathers pieces for its sink, and waits out failures in sending them.
type writer struct {
	ctx  context.Context
	sink *sink
	// needsJava forbids data in this folder. Empty files are safe anywhere.
	needsJava error
	piece     []byte
	err       error // once set, the sink may belong to an interrupted call
}

func (w *writer) Write(p []byte) (n int, err error) {
	if w.err == nil && len(p) > 0 {
		w.err = w.needsJava
	}
	size := int(min(pieceSize, w.sink.blockSize))
	for w.err == nil && n < len(p) {
		take := min(len(p)-n, size-len(w.piece))
		w.piece, n = append(w.piece, p[n:n+take]...), n+take
		if len(w.piece) == size {
			w.flush()
		}
	}
	return n, w.err
}

func (w *writer) flush() {
	if piece := w.piece; len(piece) > 0 {
		w.persist(func() error { return w.sink.send(piece) })
		w.piece = piece[:0]
	}
}

func (w *writer) persist(step func() error) {
	if w.err != nil {
		return
	}
	w.err = w.sink.store.waiter.Do(w.ctx, func() error {
		_, err := interruptibly(w.ctx, func() (struct{}, error) { return struct{}{}, w.sink.try(step) })
		return err
	})
}

func (w *writer) Close() error {
	w.flush()
	w.persist(w.sink.complete)
	err := w.err
	if err == nil && w.sink.lowered {
		monitor.From(w.ctx).Note("a DataNode is down, so some blocks were written with fewer than %d replicas; HDFS adds the rest",
			w.sink.replication)
	}
	w.Abandon()
	return err
}

// Abandon implements storage.Abandoner.
func (w *writer) Abandon() {
	w.err = fs.ErrClosed
	// An interrupted call may still hold the sink.
	go w.sink.release()
}
