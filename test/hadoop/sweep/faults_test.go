//go:build linux && hadoop

package sweep

import (
	"os"
	"syscall"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
)

// A fault strikes a running job whose clean run takes duration. Whatever it broke is
// mended when it returns.
type fault struct {
	name           string
	strike         func(x *trial, j *job, duration time.Duration)
	mayHideSuccess bool
}

var faults = []fault{
	{"kill", kill, true},
	{"pause", pause, true},
	{"full disk", fillDisk, false},
	{"dead store", killStore, true},
	{"changed input", changeInput, false},
	{"second attempt", secondAttempt, true},
}

// serverOutage is the longest that a server is away: enough for clients to give up.
const serverOutage = 4 * time.Second

func (x *trial) upTo(limit time.Duration) time.Duration { return time.Duration(x.Int64N(int64(limit))) }

// A signal fails only if the job has ended, which is a moment like any other.
func (j *job) signal(signal syscall.Signal) { _ = j.Process.Signal(signal) }

func kill(x *trial, j *job, _ time.Duration) {
	j.signal(pick(x, syscall.SIGKILL, syscall.SIGKILL, syscall.SIGTERM))
}

// pause freezes one of the store's servers, or else Lifeboat while its children go on.
func pause(x *trial, j *job, duration time.Duration) {
	if len(x.store.daemons) == 0 {
		j.signal(syscall.SIGSTOP)
		time.Sleep(x.upTo(duration))
		j.signal(syscall.SIGCONT)
		return
	}
	server := pick(x, x.store.daemons...)
	must(x, server.Freeze())
	j.waitAtMost(x.upTo(serverOutage))
	must(x, server.Thaw())
}

func fillDisk(x *trial, j *job, duration time.Duration) {
	disk := x.scratch
	if x.road.store == "local" {
		disk = pick(x, x.scratch, x.data)
	}
	release, err := disk.Fill(pick[int64](x, 0, 8<<10, 40<<10))
	must(x, err)
	j.waitAtMost(x.upTo(2 * duration))
	must(x, release())
}

// killStore cuts the way to a server. A local store is covered by an empty,
// read-only one, as when a network mount is lost and its mount point shows through.
func killStore(x *trial, j *job, duration time.Duration) {
	if x.store.cable != nil {
		x.store.cable.setCut(true)
		j.waitAtMost(x.upTo(serverOutage))
		x.store.cable.setCut(false)
		return
	}
	must(x, syscall.Mount("tmpfs", x.data.Dir, "tmpfs", syscall.MS_RDONLY, ""))
	j.waitAtMost(x.upTo(duration))
	must(x, syscall.Unmount(x.data.Dir, syscall.MNT_DETACH))
}

// changeInput gives the file of three splits new content in one step. The result of
// either version is right, and a mix of the two is not.
func changeInput(x *trial, _ *job, _ time.Duration) {
	text, file := x.words(3*wordsPerSplit+pick(x, -100, 0, 100)), x.dir.Join("in", "large")
	x.input["large"] = text
	x.right = append(x.right, x.count())
	switch x.road.store {
	case "s3":
		must(x, x.store.overwrite(x.Context(), file.Name[1:], text))
	case "local":
		must(x, os.WriteFile(x.dir.Join("next").Name, []byte(text), 0o644))
		must(x, os.Rename(x.dir.Join("next").Name, file.Name))
	default:
		storetest.Write(x, x.store.fs, x.dir, map[string]string{"next": text})
		must(x, x.store.fs.Rename(x.Context(), x.dir.Join("next"), file))
	}
}

// secondAttempt starts the resource's next attempt beside the first, which may stall
// meanwhile as on a lost node. The resource may have been edited, to give other bytes.
// Once the second has succeeded, the first must not change the output.
func secondAttempt(x *trial, j *job, _ time.Duration) {
	if pick(x, true, true, false) {
		j.signal(syscall.SIGSTOP)
	}
	firstResult := x.right[0]
	// Under SkipIfComplete the second run would rightly accept the first one's output.
	if x.policy != "SkipIfComplete" && pick(x, true, false) {
		x.runID, x.reducers = "edited", 3
		x.right = []string{x.count()}
	}
	second := x.start(2)
	second.wait()
	if second.err == nil {
		x.judge(second, false)
	}
	j.signal(syscall.SIGCONT)
	j.wait()
	if second.err == nil {
		x.judge(second, false)
	} else if x.right[0] != firstResult && x.output() == firstResult {
		// The first had published before the second began, so to that one it was the old output.
		x.runID, x.reducers, x.right = "first", 2, []string{firstResult}
	}
}
