package jvm

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
)

// renamesAtOnce reports whether a scheme's stores move a folder in one step.
func renamesAtOnce(scheme string) bool {
	return slices.Contains([]string{local.Scheme, "hdfs", "viewfs", "webhdfs", "swebhdfs"}, scheme)
}

// locate finds the job's paths, and who is to publish its output.
func (j *Job) locate(ctx context.Context, opening jobOpening) (err error) {
	s := j.session
	for _, name := range opening.Inputs {
		input, err := s.resolve(name)
		if err != nil {
			return err
		}
		j.inputs = append(j.inputs, input)
	}
	if opening.Output == "" {
		return nil
	}
	if j.output, err = s.resolve(opening.Output); err != nil {
		return err
	}
	j.Output = j.output.String()
	j.Fenced = renamesAtOnce(j.output.Scheme) && s.Staging
	if !j.Fenced {
		if s.OutputPolicy != settings.ErrorIfExists {
			return failure.New(failure.Unsupported, "the output policy %s cannot apply to %s, which the job's own committer writes", s.OutputPolicy, j.output)
		}
		s.Note("%s is written by the job's own committer, so a failed attempt can leave part of it", j.output)
		return nil
	}
	reachable, err := s.reaches(ctx, j.output, opening)
	if j.store = s.fs; !reachable {
		j.store = javaStore{s.fs, j}
	}
	return err
}

func (s *session) resolve(name string) (storage.Path, error) {
	if path, ok := strings.CutPrefix(name, local.Scheme+":"); ok {
		name = local.Scheme + ":" + s.folder.asCalled(path)
	}
	return s.fs.Resolve(name)
}

// reaches reports whether this process can write output as the driver would. A
// driver may know of a name service, or have a login, that the command line does not.
func (s *session) reaches(ctx context.Context, output storage.Path, opening jobOpening) (bool, error) {
	if output.Scheme != "hdfs" {
		return output.Scheme == local.Scheme, nil
	}
	user, _ := storage.User(s.Settings)
	home, _ := s.fs.Resolve("/")
	isKnown := strings.Contains(output.Authority, ":") || output.Authority == home.Authority ||
		slices.Contains(s.Conf.Strings("dfs.nameservices"), output.Authority)
	isSecure := strings.EqualFold(strings.TrimSpace(s.Conf.Get("hadoop.security.authentication", "")), "kerberos")
	if !isKnown || user != opening.User || isSecure != opening.Secure {
		return false, nil
	}
	_, err := s.fs.Stat(ctx, output)
	switch reason := failure.ReasonOf(err); {
	case err == nil, errors.Is(err, fs.ErrNotExist):
		return true, nil
	case reason == failure.NeedsJava, reason == failure.Unsupported, reason == failure.LoginRefused:
		return false, nil
	}
	return false, err
}

// checkJob applies the output policy in place of Hadoop's "already exists".
func (s *session) checkJob(ctx context.Context, state outputState) error {
	j, err := s.job(state.ID)
	if err != nil {
		return err
	}
	j.commit = commit.Options{Own: commit.OwnFor(s.Monitor, j.output, !s.driver.isStreaming()), HadoopTasks: true, Keep: state.Keep}
	err = commit.Probe(ctx, j.store, s.Settings, j.output, j.inputs, j.commit)
	if j.isWhole = errors.Is(err, commit.ErrAlreadyWhole); j.isWhole {
		return nil
	}
	if state.FormatAccepts {
		err = suggestWritingInPlace(err)
	}
	return j.fail(err)
}

func suggestWritingInPlace(err error) error {
	if failure.ReasonOf(err) != failure.OutputExists {
		return err
	}
	return fmt.Errorf("%w; a job that writes to its output folder directly needs -D %s=false", err, settings.StagingProperty)
}

// Stage calls run with a new folder for the job's output, which does not exist
// yet, and publishes that folder if run succeeds. For a job that is not fenced
// the folder is empty: the job's output is to be left as it is.
func (j *Job) Stage(ctx context.Context, run func(output string) error) error {
	s := j.session
	if !j.Fenced {
		return run("")
	}
	staging, err := commit.Begin(ctx, j.store, s.Settings, j.output, j.inputs, j.commit)
	if err != nil {
		return err
	}
	if err := run(staging.Dir().String()); err != nil {
		if left := staging.Abort(ctx); left != nil {
			s.Log.Warn("the staging folder is left for the next attempt to remove: " + left.Error())
		}
		return err
	}
	return suggestWritingInPlace(staging.Publish(ctx))
}
