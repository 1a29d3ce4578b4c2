package standin

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	// homeMarker is the file by which a home is known to be Lifeboat's.
	homeMarker = ".lifeboat-home"
	// siteLink leads from such a home to the site's.
	siteLink = ".site"
	toolsDir = "share/hadoop/tools/lib"
	// emptyStreamingJar serves where there is no real one. Clients check that the
	// file exists, and the stand-in goes by its name.
	emptyStreamingJar = toolsDir + "/hadoop-streaming-0.jar"
)

// A layout gives the target of each link in a home, by the link's path in it.
type layout map[string]string

// WriteHome makes dir a HADOOP_HOME whose launchers are this binary. Everything
// else in the site's home appears in it too, since scripts look there for jars.
func WriteHome(dir string) error {
	entries, err := os.ReadDir(dir)
	if err == nil && len(entries) > 0 && !isOwnHome(dir) {
		return failure.New(failure.InvalidJob, "%s is not empty, and lifeboat hadoop-home did not make it: name a new folder", dir)
	}
	// A home that is written again remembers the site that it was made for.
	links, err := findSite(filepath.Join(dir, "bin", "hadoop")).layout()
	if err == nil {
		err = links.write(dir)
	}
	return failure.OfDisk(err)
}

// cachedHome returns a home for lifeboat exec. It outlives the command, as a job
// that the command left in the background may.
func (s site) cachedHome() (string, error) {
	folder, err := privateFolder()
	if err != nil {
		return "", err
	}
	links, err := s.layout()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(folder, fmt.Sprintf("home-%.8x", sha256.Sum256(fmt.Append(nil, links))))
	return dir, links.write(dir)
}

func (s site) layout() (layout, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	links := layout{}
	for _, launcher := range grammar.Launchers {
		links["bin/"+launcher] = self
	}
	if dir := s.siteDir(); dir != "" {
		if links["etc/hadoop"], err = filepath.EvalSymlinks(dir); err != nil {
			return nil, failure.New(failure.InvalidJob, "cannot read the folder of site files: %w", err)
		}
	}
	if s.home != "" {
		links[siteLink] = s.home
		// These are real folders, because mrjob's search for the jar follows no link.
		folders := []string{".", "bin", "etc", "share", "share/hadoop", "share/hadoop/tools", toolsDir}
		for _, folder := range folders {
			entries, _ := os.ReadDir(filepath.Join(s.home, folder)) // A site may lack any of them.
			for _, entry := range entries {
				if name := path.Join(folder, entry.Name()); links[name] == "" && !slices.Contains(folders, name) {
					links[name] = filepath.Join(s.home, name)
				}
			}
		}
	}
	if jar := streamingJarOnClassPath(); jar != "" && !links.hasStreamingJar() {
		links[path.Join(toolsDir, filepath.Base(jar))] = jar
	}
	return links, nil
}

func (l layout) hasStreamingJar() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(l)), func(name string) bool { return path.Dir(name) == toolsDir && grammar.IsStreamingJar(name) })
}

func streamingJarOnClassPath() string {
	for _, entry := range filepath.SplitList(os.Getenv(classPathVariable)) {
		matches, _ := filepath.Glob(strings.TrimSpace(entry))
		if at := slices.IndexFunc(matches, grammar.IsStreamingJar); at >= 0 {
			jar, _ := filepath.Abs(matches[at])
			return jar
		}
	}
	return ""
}

// write changes only what differs, each file at once, since the home may be in use.
func (l layout) write(dir string) error {
	if err := keepFile(filepath.Join(dir, homeMarker), nil); err != nil {
		return err
	}
	if err := l.removeOthers(dir); err != nil {
		return err
	}
	for name, target := range l {
		link := filepath.Join(dir, name)
		if current, _ := os.Readlink(link); current == target {
			continue
		}
		if err := replace(link, func(draft string) error { return os.Symlink(target, draft) }); err != nil {
			return err
		}
	}
	if l.hasStreamingJar() {
		return nil
	}
	var jar bytes.Buffer
	if err := zip.NewWriter(&jar).Close(); err != nil {
		return err
	}
	return keepFile(filepath.Join(dir, emptyStreamingJar), jar.Bytes())
}

// removeOthers removes what an earlier layout left, such as the jars of an older Hadoop.
func (l layout) removeOthers(dir string) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || strings.HasPrefix(entry.Name(), draftPrefix):
		case entry.Type() == fs.ModeSymlink && l[name] == "", name == emptyStreamingJar && l.hasStreamingJar():
			err = os.Remove(filepath.Join(dir, name))
		}
		return err
	})
}

func keepFile(name string, content []byte) error {
	if exists(name) {
		return nil
	}
	return replace(name, func(draft string) error { return os.WriteFile(draft, content, 0o644) })
}

const draftPrefix = ".lifeboat-draft-"

// replace has create make a file beside name, and renames it.
func replace(name string, create func(draft string) error) error {
	draft := filepath.Join(filepath.Dir(name), draftPrefix+rand.Text())
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), create(draft)); err != nil {
		return err
	}
	return os.Rename(draft, name)
}
