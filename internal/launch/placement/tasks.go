package placement

import (
	"context"
	"sync"
	"time"
)

// finalTimeout is how long a finished job waits for its counters.
const finalTimeout = 15 * time.Second

// A taskFeed keeps asking an application's master for progress. It runs apart
// from the watch, since a firewall or a dead history server can hold it up on a
// healthy cluster, and it has no say in the job's verdict.
type taskFeed struct {
	yarn    client
	started bool
	done    chan struct{}

	mu     sync.Mutex
	latest tasks
}

func newTaskFeed(yarn client) *taskFeed {
	return &taskFeed{yarn: yarn, done: make(chan struct{})}
}

// start begins the feed, unless it has begun.
func (f *taskFeed) start(ctx context.Context) {
	if f.started {
		return
	}
	f.started = true
	go func() {
		defer close(f.done)
		for {
			latest, err := f.yarn.progress(ctx)
			if err == nil {
				f.mu.Lock()
				f.latest = latest
				f.mu.Unlock()
			}
			// A master stays for five seconds after its job has ended.
			if latest.Complete || !sleep(ctx, pollInterval) {
				return
			}
		}
	}()
}

// final waits a while for the feed to complete, and returns its last word.
func (f *taskFeed) final(ctx context.Context) tasks {
	select {
	case <-f.done:
	case <-ctx.Done():
	case <-time.After(finalTimeout):
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.latest
}

// wait returns once a feed whose context has ended has stopped.
func (f *taskFeed) wait() {
	if f.started {
		<-f.done
	}
}
