package jvm

import (
	"context"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// driverHandlers answers the calls that concern the driver and the jobs that it submits.
func (s *session) driverHandlers(orders launch) map[string]handler {
	return map[string]handler{
		"launch":       answer(func(context.Context, struct{}) (launch, error) { return orders, nil }),
		"note":         obey(func(_ context.Context, text string) error { s.Note("%s", text); return nil }),
		"hdfs.wait":    obey(func(_ context.Context, hdfs string) error { s.showWaitForHDFS(hdfs); return nil }),
		"driver.start": obey(s.driverStarts),
		"driver.fail":  obey(s.driverFails),
		"driver.exit":  obey(s.driverExits),
		"job.open":     answer(s.openJob),
		"job.check":    answer(s.checkJob),
		"job.more":     obey(s.addOutputs),
		"job.run":      obey(s.runJob),
		"job.counters": obey(s.driverReadsCounters),
		"job.kill":     obey(s.killJob),
	}
}

// showWaitForHDFS names the HDFS that the attempt waits for. An empty name ends the wait.
func (s *session) showWaitForHDFS(hdfs string) {
	if hdfs == "" {
		s.Waiting(nil)
		return
	}
	message := "the NameNode of " + hdfs + " does not answer"
	s.Log.Warn("waiting for HDFS: " + message)
	s.Waiting(&report.Cause{Reason: failure.HDFSUnavailable, Message: message})
}

// firstLook is Stat for a store that may be down. A NameNode that takes a
// connection and never answers gives no error for minutes, so its silence is named.
func (s *session) firstLook(ctx context.Context, path storage.Path) (storage.Info, error) {
	const overdue = 2 * time.Second
	answered := make(chan struct{})
	var watcher sync.WaitGroup
	defer watcher.Wait()
	defer close(answered)
	watcher.Go(func() {
		select {
		case <-answered:
		case <-time.After(overdue):
			if path.Scheme == "hdfs" && s.Snapshot().Waiting == nil {
				s.showWaitForHDFS("hdfs://" + path.Authority)
				<-answered
				s.showWaitForHDFS("")
			}
		}
	})
	return s.fs.Stat(ctx, path)
}

func (s *session) driverStarts(_ context.Context, mainClass string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mainClass = mainClass
	if !s.driver.isStreaming() && !s.DryRun {
		s.Update(func(r *report.Report) { r.WorkBegun = true })
	}
	return nil
}

// driverFails also stops the jobs that still run: nobody is left to want them.
func (s *session) driverFails(_ context.Context, c cause) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.driverError == nil {
		s.driverError = c.err()
	}
	for _, job := range s.jobs {
		job.stop(errAbandoned)
	}
	return nil
}

func (s *session) driverExits(context.Context, struct{}) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.saidGoodbye = true
	return nil
}
