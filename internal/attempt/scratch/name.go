package scratch

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

const folderPrefix = "lifeboat-scratch-"

// A maker is who made a folder, as its name tells:
//
//	lifeboat-scratch-<owner>-<process>-<work>-<attempt>-<machine>-<random>
//
// Folders from the first release have only the owner and the process.
type maker struct {
	// owner is a hash of the resource, or of the run if there is none. A resource owns
	// the folders of all its runs, so that an edit leaves none behind.
	owner   string
	process string
	// work tells apart the commands that people give one run id, such as a date.
	work    string
	attempt int
	// machine is the same for processes that can see each other's locks.
	machine string
}

var (
	thisProcess = sync.OnceValue(func() string { return strings.ToLower(rand.Text()[:8]) })
	thisMachine = sync.OnceValue(func() string {
		// Where there is no boot id, no other process counts as a neighbour.
		id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
		return hash(cmp.Or(string(id), thisProcess()), 4)
	})
)

func hash(text string, bytes int) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:bytes])
}

func newMaker(s *settings.Settings, work string) maker {
	return maker{hash(cmp.Or(s.ResourceID, s.RunID), 8), thisProcess(), hash(work, 6), s.AttemptNumber, thisMachine()}
}

// prefix is a folder's name without its random end.
func (m maker) prefix() string {
	return fmt.Sprintf("%s%s-%s-%s-%d-%s-", folderPrefix, m.owner, m.process, m.work, m.attempt, m.machine)
}

func makerOf(name string) (m maker, ok bool) {
	rest, ok := strings.CutPrefix(name, folderPrefix)
	fields := strings.Split(rest, "-")
	if !ok || len(fields) < 3 {
		return m, false
	}
	m.owner, m.process = fields[0], fields[1]
	if len(fields) >= 6 {
		m.work, m.machine = fields[2], fields[4]
		m.attempt, _ = strconv.Atoi(fields[3])
	}
	return m, true
}

// succeeds reports whether m takes over the folder that other made at path.
func (m maker) succeeds(other maker, path string) bool {
	switch {
	case m.owner != other.owner:
		return false
	case m.attempt != other.attempt && m.attempt > 0:
		// An attempt that wakes up late must leave its successor alone.
		return m.attempt > other.attempt
	case m.work == other.work:
		// One driver may run two jobs at once.
		return m.process != other.process || !held(path)
	}
	return other.work == "" && !held(path)
}
