package placement

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// pulseInterval keeps 500 jobs from being a load on their NameNode.
const pulseInterval = 10 * time.Second

// An hdfsWatch follows the HDFS of a job on YARN. To YARN, tasks that lose their
// NameNode have simply failed, and a master that does so has not started.
type hdfsWatch struct {
	// check returns the outage that it finds, or nil.
	check func(context.Context) error

	mu sync.Mutex
	// now is the outage under way, and latest the last one seen.
	now, latest error
}

func (w *hdfsWatch) run(ctx context.Context) {
	for sleep(ctx, pulseInterval) {
		_ = w.look(ctx) // It keeps what it finds.
	}
}

func (w *hdfsWatch) look(ctx context.Context) error {
	found := w.check(ctx)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.now = found; found != nil {
		w.latest = found
	}
	return found
}

func (w *hdfsWatch) outage() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.now
}

// blame returns the outage that explains an application's failure, or nil. The
// NameNode is often back by then, since a master needs it in order to end. If the
// job is broken as well, the next attempt says so.
func (w *hdfsWatch) blame(ctx context.Context, diagnostics string) error {
	if named := outageIn(diagnostics); named != nil {
		return named
	}
	_ = w.look(ctx)
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.latest
}

// outageIn reads a Java stack trace, for an outage that fell between two looks.
func outageIn(trace string) error {
	mentions := func(phrase string) bool { return strings.Contains(trace, phrase) }
	switch {
	case mentions("SafeModeException"), mentions("Name node is in safe mode"):
		return failure.New(failure.HDFSSafeMode, "the NameNode was in safe mode")
	case mentions("BlockMissingException"):
		return failure.New(failure.HDFSMissingBlock, "no DataNode had a block")
	case !mentions("ClientNamenodeProtocolTranslatorPB"):
		return nil
	case mentions("java.net."), mentions("java.io.EOFException"), mentions("ConnectTimeoutException"), mentions("StandbyException"):
		return failure.New(failure.HDFSUnavailable, "the NameNode did not answer")
	}
	return nil
}
