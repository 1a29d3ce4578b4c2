package classdata

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
)

const (
	// worthAdding is how many more classes repay the seconds that writing an archive takes.
	worthAdding = 400
	// keptFor bounds the cache. An archive that is still wanted is simply written again.
	keptFor = 7 * 24 * time.Hour
)

// Learn writes the archive again if this run's JVMs loaded many classes that it lacks. They
// must have exited, since the JVM that writes it takes their place in the memory budget.
func (a *Archive) Learn(ctx context.Context, log *slog.Logger) error {
	lock, err := os.Open(filepath.Dir(a.path))
	if err != nil {
		return err
	}
	defer lock.Close()
	if syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		return nil // Another run is at it.
	}

	list, draft := a.path+".list", a.path+".new"
	var classes classList
	if _, err := os.Stat(a.path); err == nil {
		classes.addFrom(list)
	}
	known := len(classes.lines)
	for recorder := range maxRecorders {
		classes.addFrom(a.listOf(recorder + 1))
	}
	if len(classes.lines) < known+worthAdding {
		return nil
	}
	// With these two in place, an archive that cannot be written is not tried after every run.
	placeholder, err := os.OpenFile(a.path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(placeholder.Close(), os.WriteFile(list, []byte(strings.Join(classes.lines, "")), 0o600)); err != nil {
		return err
	}

	log.Info("saving Hadoop's classes, so that later jobs start sooner", "cache", filepath.Dir(a.path))
	defer os.Remove(draft)
	var output strings.Builder
	cmd := exec.Command(a.java, "-Xshare:dump", "-Xlog:disable", "-Xmx128m", "-XX:-UsePerfData", "-XX:SharedClassListFile="+list,
		"-XX:SharedArchiveFile="+draft, "-cp", strings.Join(slices.Concat([]string{a.Runner}, a.leading), string(filepath.ListSeparator)))
	cmd.Dir, cmd.Stdout, cmd.Stderr = a.scratch, &output, &output
	if err := process.Run(ctx, cmd); err != nil {
		return fmt.Errorf("%w: %.200q", err, output.String())
	}
	return errors.Join(os.Rename(draft, a.path), prune(filepath.Dir(filepath.Dir(a.path))))
}

// prune removes old archives. The runner beside each stays, since a long job may still start workers from it.
func prune(cache string) error {
	archives, err := filepath.Glob(filepath.Join(cache, "*", "*-jars.jsa*"))
	for _, archive := range archives {
		if info, gone := os.Stat(archive); gone == nil && time.Since(info.ModTime()) > keptFor {
			err = errors.Join(err, os.Remove(archive))
		}
	}
	return err
}

// A classList joins what JVMs wrote for -XX:DumpLoadedClassList.
type classList struct {
	lines []string
	seen  map[string]bool
}

func (c *classList) addFrom(file string) {
	if c.seen == nil {
		c.seen = map[string]bool{}
	}
	text, _ := os.ReadFile(file) // Not every run has every recorder.
	for line := range strings.Lines(string(text)) {
		// A killed JVM leaves half a line. A source marks a class of the job's own loaders.
		if !strings.HasSuffix(line, "\n") || strings.Contains(line, " source: ") {
			continue
		}
		// Each JVM numbers its classes from 0.
		if name, _, numbered := strings.Cut(line, " id: "); numbered {
			line = name + "\n"
		}
		if !c.seen[line] {
			c.seen[line], c.lines = true, append(c.lines, line)
		}
	}
}
