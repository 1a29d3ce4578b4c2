package placement

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/jvm"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// attemptTag holds the attempt's number, its process and the job's id.
const attemptTag = "lifeboat-attempt-%d-%x-%d"

// An identity marks an attempt's applications, so that they can be found by
// whoever must kill them.
type identity struct {
	// resource is empty for a command typed in a shell.
	resource, run string
	attempt       int64
	// process tells apart the attempts of a shell, which have no numbers.
	process []byte
}

func newIdentity(s *settings.Settings) identity {
	id := identity{resource: s.ResourceID, run: s.RunID, attempt: int64(max(1, s.AttemptNumber)), process: make([]byte, 6)}
	rand.Read(id.process)
	return id
}

// tags returns the tags of a job's application.
func (id identity) tags(job int, output string) []string {
	tags := []string{tag("run", id.run), fmt.Sprintf(attemptTag, id.attempt, id.process, job)}
	if id.resource != "" {
		return append(tags, id.family())
	}
	return append(tags, tag("output", output))
}

// family is the tag that this attempt's applications share with its predecessors'.
func (id identity) family() string {
	if id.resource != "" {
		return tag("resource", id.resource)
	}
	return tag("run", id.run)
}

// stale reports whether a job that writes output should kill the application
// with these tags. abandoned lists the jobs that this attempt took off YARN.
func (id identity) stale(tags []string, output string, abandoned []int) bool {
	if !slices.Contains(tags, id.family()) {
		return false
	}
	switch by, job, ok := submitter(tags); {
	case !ok:
		return false
	case slices.Equal(by.process, id.process):
		return slices.Contains(abandoned, job)
	case id.resource != "":
		// A pod that lingers on a lost node must spare its successor.
		return by.attempt < id.attempt
	}
	// A script may give one run id to several commands at once.
	return slices.Contains(tags, tag("output", output))
}

// mayAdopt reports whether the tags are those of the first job of one of this run's attempts.
func (id identity) mayAdopt(tags []string) bool {
	_, job, ok := submitter(tags)
	return ok && job == jvm.FirstJob && slices.Contains(tags, tag("run", id.run))
}

// submitter reads an application's attempt, process and job from its tags.
func submitter(tags []string) (by identity, job int, ok bool) {
	for _, t := range tags {
		if _, err := fmt.Sscanf(t, attemptTag, &by.attempt, &by.process, &job); err == nil {
			return by, job, true
		}
	}
	return identity{}, 0, false
}

// tag names a value. YARN folds tags to lower case, splits them at commas and
// refuses long ones, so all but plain values are hashed.
func tag(kind, value string) string {
	const plain, maxPlain = "abcdefghijklmnopqrstuvwxyz0123456789-._", 80
	if value == "" || len(value) > maxPlain || strings.Trim(value, plain) != "" {
		sum := sha256.Sum256([]byte(value))
		value = fmt.Sprintf("%x", sum[:12])
	}
	return "lifeboat-" + kind + "-" + value
}
