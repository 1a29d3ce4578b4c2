// Package classdata lets JVMs map Hadoop's classes from an archive, already parsed and
// verified, so that each starts sooner.
//
// The archive lies in a cache folder, and holds what earlier runs loaded. It only saves
// time: a JVM ignores one that is missing or does not fit.
package classdata

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
)

const (
	// maxArgument stays below Linux's limit of 128 KiB for one argument of a command.
	maxArgument = 100 << 10
	// maxRecorders is how many JVMs of a run list their classes: a driver, and a worker of each kind.
	maxRecorders = 3
)

// sharingJava matches the file "release" of a Java since 17. Older ones cannot list their classes in silence.
var sharingJava = regexp.MustCompile(`(?m)^JAVA_VERSION="(1[7-9]|[2-9]\d)`)

// An Archive is one run's use of the cache.
type Archive struct {
	// Runner is the runner's jar. It lies in the cache, since an archive fits only jars that stay where they are.
	Runner string

	java, path string
	// The class path that was given is equal in effect to leading, which the archive covers, and then trailing.
	given, leading, trailing []string
	scratch                  string
	recorders                atomic.Int32
}

// Open finds the archive for a Java and a class path, before which runner goes.
// The run's own files go into scratch.
func Open(cache, java string, runner []byte, classPath []string, scratch string) (*Archive, error) {
	entries := Expand(classPath)
	if len(strings.Join(entries, ":")) > maxArgument {
		return nil, errors.New("the class path is too long to be spelt out")
	}
	identity, err := identify(java, runner, entries)
	if err != nil {
		return nil, err
	}
	folder := filepath.Join(cache, fmt.Sprintf("%.8x", identity))
	index, err := openFolder(folder, runner, entries)
	if err != nil {
		return nil, err
	}
	a := &Archive{Runner: filepath.Join(folder, "runner.jar"), java: java, given: classPath, scratch: scratch}
	a.leading, a.trailing = index.split(entries)
	a.path = filepath.Join(folder, fmt.Sprintf("%d-jars.jsa", len(a.leading)))
	return a, nil
}

// identify digests all that the JVM checks before it uses an archive.
func identify(java string, runner []byte, entries []string) ([]byte, error) {
	java, err := filepath.EvalSymlinks(java)
	if err != nil {
		return nil, err
	}
	release, err := os.ReadFile(filepath.Join(java, "..", "..", "release"))
	if err != nil || !sharingJava.Match(release) {
		return nil, fmt.Errorf("%s is not known to be Java 17 or later", java)
	}
	digest := sha256.New()
	fmt.Fprintf(digest, "%q %q %x", java, release, sha256.Sum256(runner))
	for _, entry := range entries {
		if info, err := os.Stat(entry); err == nil && !info.IsDir() {
			fmt.Fprintln(digest, entry, info.Size(), info.ModTime().Unix())
		}
	}
	return digest.Sum(nil), nil
}

// openFolder makes the folder, whole or not at all, unless it is there.
func openFolder(folder string, runner []byte, entries []string) (index jarIndex, err error) {
	const indexName = "jars.json"
	if text, err := os.ReadFile(filepath.Join(folder, indexName)); err == nil {
		_, missing := os.Stat(filepath.Join(folder, "runner.jar"))
		return index, errors.Join(missing, json.Unmarshal(text, &index))
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o700); err != nil {
		return nil, err
	}
	draft, err := os.MkdirTemp(filepath.Dir(folder), "draft")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(draft)
	if index, err = indexJars(entries); err != nil {
		return nil, err
	}
	text, err := json.Marshal(index)
	if err := errors.Join(err, os.WriteFile(filepath.Join(draft, indexName), text, 0o600), os.WriteFile(filepath.Join(draft, "runner.jar"), runner, 0o600)); err != nil {
		return nil, err
	}
	return index, os.Rename(draft, folder)
}

// Options returns the options for a JVM that is to have classPath, and the class path to
// give it instead. Only one that begins as it did for Open can use the archive. a may be nil.
func (a *Archive) Options(classPath []string) (options, instead []string) {
	if a == nil || len(classPath) <= len(a.given) || !slices.Equal(classPath[1:1+len(a.given)], a.given) {
		return nil, classPath
	}
	if info, err := os.Stat(a.path); err == nil && info.Size() > 0 {
		options = append(options, "-XX:SharedArchiveFile="+a.path)
	}
	if number := a.recorders.Add(1); number <= maxRecorders {
		options = append(options, "-XX:DumpLoadedClassList="+a.listOf(int(number)))
	}
	return options, slices.Concat([]string{a.Runner}, a.leading, a.trailing, classPath[1+len(a.given):])
}

func (a *Archive) listOf(recorder int) string {
	return filepath.Join(a.scratch, fmt.Sprintf("classes-%d.list", recorder))
}
