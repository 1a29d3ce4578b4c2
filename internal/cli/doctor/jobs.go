package doctor

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

const (
	// line is the one record of each input file.
	line = "lifeboat\n"
	// jobLimit ends a job that waits in a full queue.
	jobLimit = 5 * time.Minute
)

// javaOnly names a class that the Go engine lacks, which sends a job to the Java runner.
var javaOnly = []string{"-D", "mapred.partitioner.class=org.apache.hadoop.mapred.lib.BinaryPartitioner"}

func newName() string { return "lifeboat-doctor-" + strings.ToLower(rand.Text()[:8]) }

func (e *exam) writeInput(ctx context.Context) (string, error) {
	parent, err := e.fs.Resolve(e.folderName)
	if err != nil {
		return "", err
	}
	e.folder = parent.Join(newName())
	if err := e.fs.Mkdir(ctx, e.folder); err != nil {
		return "", err
	}
	e.cleanups = append(e.cleanups, func() error { return e.fs.RemoveAll(context.WithoutCancel(ctx), e.folder) })
	return parent.String() + " is writable", e.write(ctx, e.folder.Join("plain"), nil)
}

func (e *exam) write(ctx context.Context, path storage.Path, compression *codec.Codec) error {
	file, err := e.fs.Create(ctx, path)
	if err != nil {
		return err
	}
	if compression == nil {
		_, err = io.WriteString(file, line)
		return errors.Join(err, file.Close())
	}
	encoder := compression.NewEncoder()
	encoder.Reset(file)
	_, err = io.WriteString(encoder, line)
	return errors.Join(err, encoder.Close(), file.Close())
}

func (e *exam) runOnGoEngine(ctx context.Context) (string, error) {
	return e.runJob(ctx, "plain", 1, "--placement", "Local")
}

func (e *exam) runOnJavaRunner(ctx context.Context) (string, error) {
	return e.runJob(ctx, "plain", 1, append(javaOnly, "--placement", "Local")...)
}

func (e *exam) readEveryCodec(ctx context.Context) (string, error) {
	var extensions []string
	for _, c := range codec.All() {
		extensions = append(extensions, c.Extension)
		if err := e.write(ctx, e.folder.Join("packed"+c.Extension), c); err != nil {
			return "", err
		}
	}
	_, err := e.runJob(ctx, "packed.*", len(extensions), append(javaOnly, "--placement", "Local")...)
	return "jars read " + strings.Join(extensions, " "), err
}

func (e *exam) runOnYARN(ctx context.Context) (string, error) {
	namesYARN := slices.ContainsFunc(e.Names(), func(name string) bool {
		return strings.HasPrefix(name, "yarn.resourcemanager.address") || strings.HasPrefix(name, "yarn.resourcemanager.hostname")
	})
	if !namesYARN {
		return "", notApplicable("the site files name no ResourceManager")
	}
	return e.runJob(ctx, "plain", 1, "--placement", "YARN")
}

// runJob copies the files that match input with a Streaming job, as a user would
// start it, and checks that each file's line arrives.
func (e *exam) runJob(ctx context.Context, input string, files int, options ...string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, jobLimit)
	defer cancel()
	name := newName()
	output, reportFile := e.folder.Join(name), filepath.Join(e.scratch, name)
	exit := process.Run(ctx, exec.Command(self, slices.Concat([]string{"streaming"}, e.options, options, []string{
		"--report", reportFile, "-D", "mapreduce.job.maps=1", "-D", "mapreduce.output.fileoutputformat.compress=false",
		"-input", e.folder.Join(input).String(), "-output", output.String(), "-mapper", "cat", "-numReduceTasks", "1",
	})...))
	text, _ := os.ReadFile(reportFile)
	r, err := report.Decode(text)
	switch {
	case err != nil || ctx.Err() != nil:
		return "", fmt.Errorf("the job did not finish: %w", cmp.Or(context.Cause(ctx), exit, err))
	case r.Failure != nil:
		return "", failure.New(r.Failure.Reason, "%s: %.600s", r.Failure.Reason, r.Failure.Message)
	}
	written, err := e.read(ctx, output.Join("part-00000"))
	if want := strings.Repeat(strings.TrimSpace(line)+"\t\n", files); err == nil && written != want {
		err = fmt.Errorf("the job wrote %.100q in place of %q", written, want)
	}
	return "a small job took " + render.Duration(r.Finished.Sub(r.Started)), err
}

func (e *exam) read(ctx context.Context, path storage.Path) (string, error) {
	info, err := e.fs.Stat(ctx, path)
	if err != nil {
		return "", err
	}
	file, err := e.fs.Open(ctx, info)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(file)
	return string(text), err
}
