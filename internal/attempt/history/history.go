// Package history keeps each attempt's log and report in a store, where they outlive
// its pod. They are FOLDER/RUN/attempt-N.log and .json. A store that is down never
// fails a job, and delays its end by seconds at most.
package history

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

const (
	// Saving while the job runs leaves a log of an attempt that is killed outright.
	// The pause doubles, since many die early and few are read.
	firstPause, longestPause = time.Second, time.Minute
	saveWithin               = 15 * time.Second
	// saveWithinAfterSignal fits between the harness's limit on stopping and the end of a pod's grace period.
	saveWithinAfterSignal = 4 * time.Second
	// storeWait outlasts a hiccup, and no outage.
	storeWait = 2 * time.Second
)

// Keep records all that this process and its children print, and saves it with a's
// report, both redacted, from time to time and at stop. Without a folder it does nothing.
func Keep(a *attempt.Attempt, redact func(string) string) (stop func()) {
	if a.History == "" || a.DryRun {
		return func() {}
	}
	k := &keeper{Monitor: a.Monitor, redact: redact, settings: impatient(a.Settings), name: fileName(a.AttemptNumber)}
	stopRecording, err := record(&k.log)
	if err != nil {
		a.Note("No history is kept: %v", err)
		return func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		k.saveUntil(ctx)
	}()
	return func() {
		cancel()
		<-stopped
		stopRecording()
		final, limit := k.Snapshot(), saveWithin
		if final.Failure != nil && final.Failure.Reason == failure.Interrupted {
			limit = saveWithinAfterSignal
		}
		if err := k.save(context.Background(), k.log.all(), limit); err != nil {
			k.Log.Warn("The history was not saved: " + err.Error())
		}
	}
}

// impatient returns a copy of s that does not wait out an outage.
func impatient(s *settings.Settings) *settings.Settings {
	own := *s
	own.Conf, own.StorageWait = s.Clone(), storeWait
	return &own
}

func fileName(attempt int) string {
	if attempt == 0 { // Attempts typed in a shell have no numbers.
		return "attempt-" + time.Now().UTC().Format("20060102T150405.000Z")
	}
	return fmt.Sprint("attempt-", attempt)
}

type keeper struct {
	*monitor.Monitor
	redact   func(string) string
	settings *settings.Settings
	name     string
	log      transcript
}

func (k *keeper) saveUntil(ctx context.Context) {
	saved, warned := "", false
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		text := k.log.wholeLines()
		if text == saved {
			continue
		}
		if err := k.save(ctx, text, saveWithin); err == nil {
			saved = text
		} else if !warned && ctx.Err() == nil {
			k.Note("The history could not be saved, and will be tried again: %v", err)
			warned = true
		}
	}
}

// save abandons a store that does not return in time, such as a hung network mount.
func (k *keeper) save(ctx context.Context, log string, limit time.Duration) error {
	// The job is not waiting for this store, so the store gets a monitor of its own to say so to.
	ctx, cancel := context.WithTimeout(monitor.With(ctx, monitor.New("", slog.New(slog.DiscardHandler))), limit)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- k.write(ctx, []byte(k.redact(log)), report.Encode(k.Snapshot().Rewrite(k.redact))) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return fmt.Errorf("%s did not answer within %s", k.settings.History, limit)
	}
}

func (k *keeper) write(ctx context.Context, log, encodedReport []byte) error {
	fs, err := router.Open(k.settings)
	if err != nil {
		return err
	}
	defer fs.Close()
	folder, err := fs.Resolve(k.settings.History)
	if err != nil {
		return err
	}
	if kept := k.settings.PersistentPaths; folder.Scheme == local.Scheme && kept != nil &&
		!slices.ContainsFunc(kept, func(name string) bool { return folder.Within(local.Path(name)) }) {
		return fmt.Errorf("%s would vanish with the pod: it is not on a persistent volume", folder)
	}
	folder = folder.Join(k.settings.RunID)
	if err := replace(ctx, fs, folder.Join(k.name+".log"), log); err != nil {
		return err
	}
	return replace(ctx, fs, folder.Join(k.name+".json"), encodedReport)
}

// replace leaves the earlier content in place until the new one is whole.
func replace(ctx context.Context, fs storage.FS, file storage.Path, content []byte) error {
	if bucket := fs.Bucket(file); bucket != nil {
		return upload(ctx, bucket, file, content)
	}
	// A name of its own keeps a save that was abandoned from mixing with this one.
	draft := file.Dir().Join(fmt.Sprintf(".%s.%d", file.Base(), time.Now().UnixNano()))
	if err := fs.Mkdir(ctx, file.Dir()); err != nil {
		return err
	}
	w, err := fs.Create(ctx, draft)
	if err != nil {
		return err
	}
	_, err = w.Write(content)
	if err = errors.Join(err, w.Close()); err == nil {
		err = fs.Rename(ctx, draft, file)
	}
	if err != nil {
		_ = fs.RemoveAll(ctx, draft) // The first error says more.
	}
	return err
}

func upload(ctx context.Context, bucket storage.Bucket, file storage.Path, content []byte) error {
	w, err := bucket.StartUpload(ctx, file, 0)
	if err != nil {
		return err
	}
	var done storage.Upload
	if _, err = w.Write(content); err == nil {
		done, err = w.Finish()
	}
	if err == nil {
		done.Name = file.Base()
		err = bucket.Complete(ctx, file.Dir(), done)
	}
	if err != nil {
		w.Abandon()
	}
	return err
}

// Read copies the log of an attempt at run to out. A job's attempts are numbered across
// its runs, so if run has no such attempt, the latest run in folder that has it is taken.
// Attempt 0 means the log that was written last.
func Read(ctx context.Context, s *settings.Settings, folder, run string, attempt int, out io.Writer) error {
	fs, err := router.Open(impatient(s))
	if err != nil {
		return err
	}
	defer fs.Close()
	dir, err := fs.Resolve(folder)
	if err != nil {
		return err
	}
	pattern := "attempt-*.log"
	if attempt != 0 {
		pattern = fileName(attempt) + ".log"
	}
	log, err := find(ctx, fs, dir, run, pattern)
	if err != nil {
		return err
	}
	r, err := fs.Open(ctx, log)
	if err != nil {
		return err
	}
	defer r.Close()
	text, err := io.ReadAll(io.LimitReader(r, 4*(headBytes+tailBytes))) // Redaction can make a log longer.
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, report.Printable(strings.ToValidUTF8(string(text), "\uFFFD")))
	return err
}

func find(ctx context.Context, store storage.Store, dir storage.Path, run, pattern string) (latest storage.Info, err error) {
	if log, err := store.Stat(ctx, dir.Join(run, pattern)); err == nil || storage.UnlessMissing(err) != nil {
		return log, err
	}
	runs, err := store.List(ctx, dir)
	if storage.UnlessMissing(err) != nil {
		return latest, err
	}
	for _, other := range slices.DeleteFunc(runs, func(entry storage.Info) bool { return !entry.IsDir }) {
		files, err := store.List(ctx, other.Path)
		if storage.UnlessMissing(err) != nil {
			return latest, err
		}
		for _, file := range files {
			if isLog, _ := path.Match(pattern, file.Path.Base()); isLog && file.ModTime.After(latest.ModTime) {
				latest = file
			}
		}
	}
	if latest.Path.Name == "" {
		return latest, failure.New(failure.InputMissing, "%s holds no %s", dir, pattern)
	}
	return latest, nil
}
