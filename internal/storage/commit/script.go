package commit

import (
	"crypto/rand"
	"fmt"
	"strconv"
	"strings"
)

// scriptInfix separates a script's run id from the rest of a command's.
const scriptInfix = ".script."

// CommandRunID returns a new run id for one command of a script. Commands are
// not matched up between attempts, since a script may take another path or
// other arguments each time.
func CommandRunID(scriptRun string, attemptNumber int64) string {
	return fmt.Sprintf("%s%s%d.%s", scriptRun, scriptInfix, attemptNumber, strings.ToLower(rand.Text()[:8]))
}

// IsCommandRunID reports whether id came from CommandRunID.
func IsCommandRunID(id string) bool {
	_, _, ok := splitCommandRunID(id)
	return ok
}

// supersedes reports whether own and other are the run ids of commands of one
// script, and other belongs to an earlier attempt at it.
func supersedes(own, other string) bool {
	ownScript, ownAttempt, isCommand := splitCommandRunID(own)
	otherScript, otherAttempt, otherIsCommand := splitCommandRunID(other)
	return isCommand && otherIsCommand && ownScript == otherScript && otherAttempt < ownAttempt
}

func splitCommandRunID(id string) (scriptRun string, attemptNumber int64, ok bool) {
	at := strings.LastIndex(id, scriptInfix)
	if at < 0 {
		return "", 0, false
	}
	number, _, ok := strings.Cut(id[at+len(scriptInfix):], ".")
	attemptNumber, err := strconv.ParseInt(number, 10, 64)
	return id[:at], attemptNumber, ok && err == nil
}
