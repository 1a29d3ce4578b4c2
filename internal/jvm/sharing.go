package jvm

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// cacheVariable names a folder in which runs share Hadoop's classes, already
// parsed and verified. That shortens the start of every job.
const cacheVariable = "LIFEBOAT_CACHE_DIR"

// classSharing is a run's use of that folder. An archive fits only the jars that
// made it, at the same paths, so the runner lies in the folder too.
type classSharing struct {
	runner  string
	options []string
	// saves is true if this run's driver writes the archive, which no worker can then use.
	saves bool
	// finish keeps the archive that this run wrote, if it did and if keep is true.
	finish func(keep bool)
}

// shareClasses uses the archive for an installation, or has this run write it.
func shareClasses(cache string, installed installation) (classSharing, error) {
	folder := filepath.Join(cache, fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %x", installed, sha256.Sum256(runnerJar)))))
	archive := filepath.Join(folder, "classes.jsa")
	sharing := classSharing{runner: filepath.Join(folder, "runner.jar"), finish: func(bool) {}}
	// The JVM ignores an archive that no longer fits.
	if _, err := os.Stat(archive); err == nil {
		sharing.options = append(sharing.options, "-XX:SharedArchiveFile="+archive)
		return sharing, nil
	}

	if err := os.MkdirAll(folder, 0o755); err != nil {
		return classSharing{}, err
	}
	lock, err := os.Open(folder)
	if err != nil {
		return classSharing{}, err
	}
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return classSharing{}, errors.Join(err, lock.Close())
	}
	draft := filepath.Join(folder, rand.Text())
	if _, err := os.Stat(sharing.runner); err != nil {
		if err := errors.Join(os.WriteFile(draft, runnerJar, 0o644), os.Rename(draft, sharing.runner)); err != nil {
			return classSharing{}, errors.Join(err, lock.Close())
		}
	}
	sharing.options = append(sharing.options, "-XX:ArchiveClassesAtExit="+draft)
	sharing.saves = true
	sharing.finish = func(keep bool) {
		defer lock.Close()
		// The archive only saves time, so failing to keep it is no error.
		if !keep || os.Rename(draft, archive) != nil {
			_ = os.Remove(draft)
		}
	}
	return sharing, nil
}
