package streaming

import (
	"cmp"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A command may exit while processes that it started still hold its pipes. Some are
// its own pipeline, as with exec > >(sort), and their output belongs to the task.
// Others, such as a heartbeat loop, would never end. So a pipe stays open until its
// holders have been idle for a while.
const (
	// defaultIdleLimit applies to the holders of stdout.
	defaultIdleLimit = 10 * time.Second
	// lingerTime applies to those that hold only stderr.
	lingerTime = time.Second
	// idleLimitProperty is Hadoop's bound on the same wait.
	idleLimitProperty = "stream.joindelay.milli"
	// looksPerLimit counts idleness in steps, so that time for which the whole job
	// was frozen is not held against anyone.
	looksPerLimit = 10
)

// leftovers is a look at the processes that hold a pipe, with their process groups.
type leftovers struct {
	// cpu is the processor time that each has used, by process id.
	cpu map[int]time.Duration
	// working is set if one is running, waits for a disk, or is a stage of a pipeline
	// whose input has ended, and which can therefore be expected to finish.
	working bool
}

// cpuSince is the processor time that was used after an earlier look.
func (l leftovers) cpuSince(earlier leftovers) (used time.Duration) {
	for id, cpu := range l.cpu {
		used += max(0, cpu-earlier.cpu[id])
	}
	return used
}

// awaitEnd waits, after the command has exited, until the pipe has ended or its
// holders have been idle for limit.
func (k *child) awaitEnd(pipe *outputPipe, limit time.Duration) {
	step := limit / looksPerLimit
	var before leftovers
	var silence time.Duration
	// A starved or polling process is seen running now and then, so each sign of work
	// only takes back one step.
	for idle, moved := 0, k.traffic(); idle < looksPerLimit; {
		select {
		case <-pipe.ended:
			return
		case <-k.ctx.Done():
			return
		case <-time.After(step):
		}
		now := findLeftovers(pipe.File, k.stdin.theirs)
		latest := k.traffic()
		switch silence += step; {
		case latest != moved || k.stdout.emitting.Load():
			idle, silence = 0, 0
		case k.timeout > 0 && silence > k.timeout:
			k.cancel(failure.New(failure.TaskTimedOut, "%q has exited, and what it left running has neither ended nor written for %s, which is %s",
				k.text, k.timeout, conf.TaskTimeout))
		case now.working || now.cpuSince(before) > step/20:
			idle = max(0, idle-1)
		default:
			idle++
		}
		before, moved = now, latest
	}
}

// traffic grows whenever records pass in either direction.
func (k *child) traffic() int64 { return k.stdin.lines.Load() + k.stdout.reads.Load() }

func idleLimitOf(c *conf.Conf) (time.Duration, error) {
	millis, err := c.Int(idleLimitProperty, 0)
	return cmp.Or(milliseconds(millis), defaultIdleLimit), err
}

// milliseconds takes a negative number for 0, and cannot overflow.
func milliseconds(n int64) time.Duration {
	return time.Duration(max(0, min(n, 1<<40))) * time.Millisecond
}
