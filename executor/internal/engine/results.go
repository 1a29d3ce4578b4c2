package engine

import (
	"io"
	"strings"

	"github.com/lifeboat-mr/lifeboat/executor/internal/checkpoint"
	"github.com/lifeboat-mr/lifeboat/executor/internal/format"
	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
)

// results holds the files that a try has begun, until it commits or fails.
type results struct {
	try *try
	// checkpoint is nil when the run cannot resume.
	checkpoint *checkpoint.Writer

	// The part file of a reduce, or of a map with no reducers.
	partName string
	encoder  format.Writer
	behind   *writeBehind

	parts []commit.Part
	// extras are skipped records and side files. A checkpoint does not hold
	// them, so a task that has any is done again.
	extras  bool
	skipLog io.Closer
}

func (t *try) newResults() *results {
	r := &results{try: t}
	if t.phase.checkpoints != nil {
		r.checkpoint = t.phase.checkpoints.Create(t.checkpointName())
	}
	if t.selection != nil {
		t.selection.open = r.openSkipLog
	}
	return r
}

// partSink returns the sink that writes the task's part file.
func (r *results) partSink() (shuffle.Sink, error) {
	if r.try.phase.output.Lazy() {
		return r, nil
	}
	return r, r.openPart()
}

// Collect implements shuffle.Sink.
func (r *results) Collect(key, value []byte) error {
	if r.encoder == nil {
		if err := r.openPart(); err != nil {
			return err
		}
	}
	return r.encoder.Write(key, value)
}

// createPart returns the writer of the part file's bytes.
func (r *results) createPart() (io.Writer, error) {
	p := r.try.phase
	r.partName = p.output.PartName(p.kind == report.Map, r.try.index)
	w, err := r.create(r.partName)
	if err != nil {
		return nil, err
	}
	if r.checkpoint != nil {
		w = io.MultiWriter(w, r.checkpoint)
	}
	return r.try.countBytesWritten(w), nil
}

func (r *results) openPart() error {
	p := r.try.phase
	w, err := r.createPart()
	if err != nil {
		return err
	}
	if p.memory.writeBehind > 0 {
		r.behind = startWriteBehind(w, p.memory.writeBehind)
		w = r.behind
	}
	r.encoder = p.output.NewWriter(w, p.memory.compressLanes)
	return nil
}

func (r *results) create(name string) (io.Writer, error) {
	defer r.try.waitForStore()()
	part, err := r.try.phase.staging.CreatePart(r.try.ctx, name)
	if err != nil {
		return nil, err
	}
	r.parts = append(r.parts, part)
	return watchedWriter{part, r.try}, nil
}

func (r *results) createExtra(name string) (io.Writer, error) {
	r.extras = true
	return r.create(name)
}

func (r *results) openSkipLog() (io.Writer, error) {
	t, dir := r.try, r.try.phase.skipOutDir
	r.extras = true
	switch {
	case dir == "":
		return r.create("_logs/skip/" + t.name())
	case strings.EqualFold(dir, "none"):
		return io.Discard, nil
	}
	folder, err := t.phase.FS.Resolve(dir)
	if err == nil {
		err = t.phase.FS.Mkdir(t.ctx, folder)
	}
	if err != nil {
		return nil, err
	}
	// An earlier attempt of this run may have got as far.
	if err := t.phase.FS.RemoveAll(t.ctx, folder.Join(t.ID())); err != nil {
		return nil, err
	}
	file, err := t.phase.FS.Create(t.ctx, folder.Join(t.ID()))
	if err == nil {
		r.skipLog = file
	}
	return file, err
}

// commit keeps the try's files. batches is its map output, if it has any.
func (r *results) commit(batches []*shuffle.Batch) error {
	if err := r.flush(); err != nil {
		return err
	}
	if err := r.try.copySideFiles(r); err != nil {
		return err
	}
	if err := r.saveCheckpoint(batches); err != nil {
		return err
	}
	for ; len(r.parts) > 0; r.parts = r.parts[1:] {
		if err := r.parts[0].Keep(); err != nil {
			return err
		}
	}
	return nil
}

func (r *results) flush() (err error) {
	if r.encoder != nil {
		err = r.encoder.Close()
	}
	if err == nil && r.behind != nil {
		err = r.behind.Close()
	}
	if log := r.skipLog; err == nil && log != nil {
		r.skipLog = nil
		err = log.Close()
	}
	return err
}

func (r *results) saveCheckpoint(batches []*shuffle.Batch) error {
	switch {
	case r.checkpoint == nil:
		return nil
	case r.extras:
		return r.checkpoint.Close()
	}
	return r.checkpoint.Commit(checkpoint.Task{Counters: r.try.counters.values(), Batches: batches, Part: r.partName})
}

// discard drops whatever commit has not kept. Errors no longer matter.
func (r *results) discard() {
	if r.behind != nil {
		_ = r.behind.Close()
	}
	if r.skipLog != nil {
		_ = r.skipLog.Close()
	}
	if r.checkpoint != nil {
		_ = r.checkpoint.Close()
	}
	for _, part := range r.parts {
		part.Discard()
	}
}
