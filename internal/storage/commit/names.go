package commit

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// These names, and the layout of a staging name, are read by later versions.
const (
	successName  = "_SUCCESS"
	markerPrefix = "_lifeboat.v1."

	tokenName = ".token"
	newName   = ".new"
	wholeName = ".whole"
	oldName   = ".old"
	trashName = ".trash"
)

// maxName is the longest file name that local file systems and HDFS take.
const maxName = 255

func isMarker(name string) bool { return strings.HasPrefix(name, markerPrefix) }

// stagingPrefix starts the name of everything that is staged for output. It
// hashes the last element only, since a folder may be mounted at many paths.
func stagingPrefix(output storage.Path) string {
	return ".lifeboat-" + shortHash(output.Base()) + "-"
}

// An author is who made a staging folder, as far as its name tells.
type author struct {
	owner   string // a hash of the resource, or of the run if there is none
	run     string // a hash of the run
	attempt int64
}

// precedes reports whether owner and attempt name a later attempt at a's resource.
// Commands typed in a shell have no number, and so no order.
func (a author) precedes(owner string, attempt int64) bool {
	return a.owner == owner && 0 < a.attempt && a.attempt < attempt
}

// newStaging returns a path beside output that has never been used.
func (a author) newStaging(output storage.Path) storage.Path {
	return output.Dir().Join(fmt.Sprintf("%s%s-%s-%d-%s",
		stagingPrefix(output), a.owner, a.run, a.attempt, strings.ToLower(rand.Text()[:10])))
}

// authorOf reports who made path, if it is staging for output.
func authorOf(path, output storage.Path) (author, bool) {
	unique, ok := strings.CutPrefix(path.Base(), stagingPrefix(output))
	fields := strings.Split(unique, "-")
	if !ok || len(fields) != 4 {
		return author{}, false
	}
	attempt, err := strconv.ParseInt(fields[2], 10, 64)
	return author{owner: fields[0], run: fields[1], attempt: attempt}, err == nil
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}
