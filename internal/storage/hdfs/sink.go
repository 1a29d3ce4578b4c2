package hdfs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	gohdfs "github.com/colinmarc/hdfs/v2"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// unluckyPipelines is how many may fail in a row before a sink concludes that
// the cluster has too few DataNodes to avoid the dead one.
const unluckyPipelines = 3

// A sink writes a file through failures of DataNodes and NameNodes.
//
// It keeps a copy of the unfinished block in a local spool. After any failure it
// closes the file, cuts it back to the last finished block, opens it for
// appending and sends the spool again. The NameNode then picks a new pipeline.
type sink struct {
	store       *Store
	path        storage.Path
	replication int
	blockSize   int64

	mu   sync.Mutex
	file *gohdfs.FileWriter // nil after a failure
	// spool holds the bytes of the file from start, a block boundary, to end.
	spool      *os.File
	start, end int64
	failures   int  // of pipelines, since the last finished block
	lowered    bool // the file has fewer replicas than it should for now
}

// try runs step on a file that holds all that was sent before.
func (k *sink) try(step func() error) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	var err error
	if k.file == nil {
		err = k.resume()
	}
	if err == nil {
		err = step()
	}
	if gohdfs.IsErrWritePipelineFailed(err) {
		k.failures++
	}
	// While replicas are being reported, the same file need only be closed again.
	if err != nil && !errors.Is(err, gohdfs.ErrReplicating) {
		k.drop()
	}
	return explain("write", k.path, err)
}

// send adds a piece, which is no larger than a block.
func (k *sink) send(piece []byte) error {
	if _, err := k.file.Write(piece); err != nil {
		return err
	}
	// A block is finished only once a byte has gone into the next.
	if over := k.end + int64(len(piece)) - (k.start + k.blockSize); over > 0 {
		piece = piece[int64(len(piece))-over:]
		k.start += k.blockSize
		k.end, k.failures = k.start, 0
	}
	if err := k.keep(piece); err != nil {
		return failure.Default(failure.TaskFailed, failure.OfDisk(fmt.Errorf("keep a copy of the open block: %w", err)))
	}
	return nil
}

func (k *sink) keep(piece []byte) error {
	if k.spool == nil {
		spool, err := os.CreateTemp(k.store.job.ScratchDir, "lifeboat-block-")
		if err != nil {
			return err
		}
		// With no name, it goes when this process does, however that ends.
		k.spool = spool
		if err := os.Remove(spool.Name()); err != nil {
			return err
		}
	}
	_, err := k.spool.WriteAt(piece, k.end-k.start)
	k.end += int64(len(piece))
	return err
}

func (k *sink) complete() error {
	if err := k.file.Close(); err != nil {
		return err
	}
	if !k.lowered {
		return nil
	}
	client, err := k.store.session.client()
	if err != nil {
		return err
	}
	return client.SetReplication(k.path.Name, uint16(k.replication))
}

func (k *sink) resume() error {
	client, err := k.store.session.client()
	if err != nil {
		return err
	}
	recovering := failure.New(failure.HDFSUnavailable, "the NameNode is recovering the file after a failure")
	if closed, err := client.RecoverLease(k.path.Name); !closed {
		return cmp.Or(err, recovering)
	}
	info, err := client.Stat(k.path.Name)
	if err != nil {
		return err
	}
	if info.Size() < k.start {
		return fmt.Errorf("HDFS has kept %d of the %d bytes that it had acknowledged", info.Size(), k.start)
	}
	if info.Size() > k.start {
		if done, err := client.Truncate(k.path.Name, k.start); !done {
			return cmp.Or(err, recovering)
		}
	}
	if err := k.lower(client); err != nil {
		return err
	}
	if k.file, err = client.Append(k.path.Name); err != nil || k.end == k.start {
		return err
	}
	_, err = io.Copy(k.file, io.NewSectionReader(k.spool, 0, k.end-k.start))
	return err
}

// lower asks for fewer replicas, so that a pipeline can miss a DataNode that the
// NameNode takes ten minutes to declare dead. Finished blocks keep two at least,
// since the NameNode might otherwise keep only the dead one's.
func (k *sink) lower(client *gohdfs.Client) error {
	replicas := min(k.replication-1, 2)
	if k.lowered || k.failures < unluckyPipelines || replicas < 1 || replicas == 1 && k.start > 0 {
		return nil
	}
	// Set first: the call may take effect and still fail.
	k.lowered = true
	return client.SetReplication(k.path.Name, uint16(replicas))
}

// drop gives up the block in flight. Where that fails, recovery deals with it.
func (k *sink) drop() {
	if k.file != nil {
		_ = k.file.Abandon()
		k.file = nil
	}
}

func (k *sink) release() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.drop()
	if k.spool != nil {
		k.spool.Close()
	}
}
