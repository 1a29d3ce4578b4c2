package streaming

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/javatext"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

const (
	// tailLines holds the end of a Python traceback, and fits in a job's status.
	tailLines = 20
	// maxStderrLine is where a line is broken. Nothing on stderr can fail a task.
	maxStderrLine = 16 << 10
	// maxShownLine is how much of a line is logged or kept.
	maxShownLine = 1000
	// maxLoggedLines keeps a job that prints for each record from filling a node's disk.
	maxLoggedLines = 10_000
)

// A stderrReader takes a command's counters and status, and logs the rest.
type stderrReader struct {
	*runner
	task *executor.Task
	// muted is set for a command whose counters are dropped.
	muted     bool
	hasStatus bool
	counters  map[string]*executor.Counter
	// tail holds the last lines. The oldest is at lines % tailLines.
	tail  [tailLines][]byte
	lines int
	// spaceComplaint is the first line that spoke of a full disk.
	spaceComplaint string
}

func (s *stderrReader) readAll(pipe io.Reader) error {
	// With a buffer of this size, a long line fills it exactly.
	buffer := make([]byte, maxStderrLine+1)
	for {
		err := eachLine(pipe, buffer, maxStderrLine, s.read)
		if !errors.Is(err, errLongLine) {
			return err
		}
		_ = s.read(buffer)
	}
}

func (s *stderrReader) read(line []byte) error {
	s.task.Progress()
	if order, isOrder := bytes.CutPrefix(line, []byte(s.reporterPrefix)); isOrder {
		if s.obey(string(order)) {
			return nil
		}
		s.badReport.Do(func() {
			s.Note("as on Hadoop, %.200q on stderr is ignored: it is neither %[2]scounter:GROUP,NAME,AMOUNT nor %[2]sstatus:TEXT",
				line, s.reporterPrefix)
		})
	}
	if s.spaceComplaint == "" && complainsOfSpace(line) {
		s.spaceComplaint = string(line)
	}
	line = line[:min(len(line), maxShownLine)]
	kept := &s.tail[s.lines%tailLines]
	*kept, s.lines = append((*kept)[:0], line...), s.lines+1
	if !s.hasStatus {
		s.task.SetStatus(string(line)) // A timeout then quotes the command's last words.
	}
	if logged := s.loggedLines.Add(1); logged <= maxLoggedLines {
		s.Log.Info("stderr: "+report.Printable(string(line)), "task", s.task.ID())
	} else if logged == maxLoggedLines+1 {
		s.Note("only the first %d lines of the commands' stderr are logged; a failure still shows its last lines", maxLoggedLines)
	}
	return nil
}

// obey reports whether order is well formed.
func (s *stderrReader) obey(order string) bool {
	if status, ok := strings.CutPrefix(order, "status:"); ok {
		s.hasStatus = true
		s.task.SetStatus(javatext.Trim(status))
		return true
	}
	columns, isCounter := strings.CutPrefix(order, "counter:")
	columns = strings.TrimRight(javatext.Trim(columns), ",")
	if !isCounter || strings.Count(columns, ",") != 2 {
		return false
	}
	last := strings.LastIndexByte(columns, ',')
	amount, err := strconv.ParseInt(columns[last+1:], 10, 64)
	if err == nil && !s.muted {
		s.counter(columns[:last]).Add(amount)
	}
	return err == nil
}

func (s *stderrReader) counter(groupAndName string) *executor.Counter {
	counter := s.counters[groupAndName]
	if counter == nil {
		group, name, _ := strings.Cut(string(javatext.Decode([]byte(groupAndName))), ",")
		counter = s.task.Counter(group, name)
		// Past its limit on counters the task is stopping, and the map must not grow.
		if s.task.Context().Err() == nil {
			s.counters[groupAndName] = counter
		}
	}
	return counter
}

// lastLines is the end of a message about the command's failure.
func (s *stderrReader) lastLines() string {
	if s.lines == 0 {
		return ", and wrote nothing on stderr"
	}
	text := "; its last lines on stderr:"
	for i := max(0, s.lines-tailLines); i < s.lines; i++ {
		text += "\n  " + report.Printable(string(s.tail[i%tailLines]))
	}
	return text
}
