package schedule

import (
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// maxDistinctFailures keeps a job whose every task fails in new words from flooding the log.
const maxDistinctFailures = 100

// tryID matches Hadoop's name for a try, which messages often hold in a path.
var tryID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`attempt_\w+`) })

// A failureLog prints each distinct failure of a phase once, however many tries meet it.
type failureLog struct {
	log *slog.Logger

	mu       sync.Mutex
	distinct []*distinctFailure
}

type distinctFailure struct {
	// text is the message without what differs from try to try.
	text   string
	latest error
	tries  int
	tasks  []string
}

// add records a failed try. A task's last failure is left to the job's error or to a
// note, unless it has a trace, which those do not hold.
func (l *failureLog) add(task string, err error, trace string, again bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	text := tryID().ReplaceAllString(err.Error(), "")
	at := slices.IndexFunc(l.distinct, func(f *distinctFailure) bool { return f.text == text })
	if at < 0 {
		if at = len(l.distinct); at == maxDistinctFailures {
			return
		}
		l.distinct = append(l.distinct, &distinctFailure{text: text})
		switch {
		case again && trace == "":
			l.log.Warn(task + " failed and will be tried again: " + err.Error())
		case again:
			l.log.Warn(task + " failed and will be tried again:\n" + trace)
		case trace != "":
			l.log.Warn(task + " failed:\n" + trace)
		}
	}
	f := l.distinct[at]
	f.latest = err
	if f.tries++; !slices.Contains(f.tasks, task) {
		f.tasks = append(f.tasks, task)
	}
}

// summarize says how many tries met each repeated failure, unless the phase's error does.
func (l *failureLog) summarize(phaseErr error) {
	for _, f := range l.distinct {
		if f.tries == 1 || len(f.tasks) == 1 && errors.Is(phaseErr, f.latest) {
			continue
		}
		tasks := f.tasks[0]
		if len(f.tasks) > 1 {
			tasks = fmt.Sprintf("%d tasks, first %s,", len(f.tasks), tasks)
		}
		headline, _, _ := strings.Cut(f.latest.Error(), "\n")
		l.log.Warn(fmt.Sprintf("%d tries of %s met the same failure: %s", f.tries, tasks, headline))
	}
}
