package jvm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
	"github.com/lifeboat-mr/lifeboat/internal/storage/kerberos"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
)

// renamesAtOnce reports whether a scheme's stores move a folder in one step.
func renamesAtOnce(scheme string) bool {
	return slices.Contains([]string{local.Scheme, "hdfs", "viewfs", "webhdfs", "swebhdfs"}, scheme)
}

// locate finds the job's paths, and the main output if that may be staged.
func (j *Job) locate(ctx context.Context) (err error) {
	s, name := j.session, cmp.Or(j.opening.CopyTarget, j.opening.Output)
	for _, name := range j.opening.Inputs {
		input, err := s.resolve(name)
		if err != nil {
			return err
		}
		j.inputs = append(j.inputs, input)
	}
	if name == "" {
		return nil
	}
	if err := conf.CheckOutputName(name); err != nil {
		return err
	}
	if j.output, err = s.resolve(name); err != nil {
		return err
	}
	j.Output, j.OneAtATime = j.output.String(), renamesAtOnce(j.output.Scheme)
	switch {
	case j.opening.CopyTarget != "":
		return j.writeInPlace("DistCp copies straight to its target")
	case !renamesAtOnce(j.output.Scheme):
		return j.writeInPlace("its store cannot rename a folder")
	case !s.Staging:
		return j.writeInPlace(settings.StagingProperty + " is false")
	}
	output, err := j.newOutput(ctx, name, j.output)
	j.outputs = []stagedOutput{output}
	return err
}

func (j *Job) newOutput(ctx context.Context, name string, path storage.Path) (stagedOutput, error) {
	s := j.session
	output := stagedOutput{name: name, path: path, store: s.fs, options: commit.Options{
		Own: commit.OwnFor(s.Monitor, path, !s.driver.isStreaming()), HadoopTasks: true,
	}}
	reachable, err := s.reaches(ctx, path, j.opening)
	if !reachable {
		output.store = javaStore{s.fs, j}
	} else if path.Scheme == "hdfs" && !slices.Contains(j.onHDFS, path) {
		j.onHDFS = append(j.onHDFS, path)
	}
	return output, err
}

// writeInPlace leaves the output to the job, as Hadoop does.
func (j *Job) writeInPlace(reason string) error {
	j.outputs = nil
	if policy := j.session.OutputPolicy; policy != settings.ErrorIfExists {
		return failure.New(failure.Unsupported, "the output policy %s cannot apply to %s, which the job's own committer writes: %s", policy, j.output, reason)
	}
	j.noteUnstaged(j.output, reason)
	return nil
}

func (j *Job) noteUnstaged(output storage.Path, reason string) {
	j.session.Note("%s is written by the job's own committer, so a failed attempt can leave part of it: %s", output, reason)
}

func (s *session) resolve(name string) (storage.Path, error) {
	if path, ok := strings.CutPrefix(name, local.Scheme+":"); ok {
		name = local.Scheme + ":" + s.folder.asCalled(path)
	}
	return s.fs.Resolve(name)
}

// reaches reports whether this process can write output as the driver would. A
// driver may know of a name service, or have a login, that the command line does not.
func (s *session) reaches(ctx context.Context, output storage.Path, opening jobDescription) (bool, error) {
	if output.Scheme != "hdfs" {
		return output.Scheme == local.Scheme, nil
	}
	user, _ := storage.User(s.Settings)
	home, _ := s.fs.Resolve("/")
	isKnown := strings.Contains(output.Authority, ":") || output.Authority == home.Authority ||
		slices.Contains(s.Conf.Strings("dfs.nameservices"), output.Authority)
	if !isKnown || user != opening.User || kerberos.IsRequired(s.Conf) != opening.Secure {
		return false, nil
	}
	_, err := s.firstLook(ctx, output)
	switch reason := failure.ReasonOf(err); {
	case err == nil, errors.Is(err, fs.ErrNotExist):
		return true, nil
	case reason == failure.NeedsJava, reason == failure.Unsupported, reason == failure.LoginRefused:
		return false, nil
	}
	return false, err
}

// checkJob reports whether the job is staged. If so, it applies the output policy
// in place of Hadoop's "already exists".
func (s *session) checkJob(ctx context.Context, state outputFacts) (bool, error) {
	j, err := s.job(state.ID)
	if err != nil {
		return false, err
	}
	err = j.check(ctx, state)
	j.redirectable, j.Fenced = state.Redirectable, len(j.outputs) > 0 && state.FollowsProperty
	return len(j.outputs) > 0, j.fail(err)
}

func (j *Job) check(ctx context.Context, state outputFacts) error {
	s, output := j.session, &j.outputs[0]
	switch {
	case !state.Redirectable && !state.FollowsProperty:
		return j.writeInPlace("on this file system only a FileOutputCommitter can be staged")
	case state.FormatAccepts && slices.ContainsFunc(j.inputs, func(input storage.Path) bool { return input.Within(j.output) }):
		return j.writeInPlace("the job also reads that folder")
	case state.FormatAccepts && len(state.Entries) == 0:
		// The driver has only made the folder, which would stand in the way of publishing.
		if err := j.Call(ctx, "store.removeEmpty", storeRequest{ID: j.ID, Path: output.name}, nil); err != nil {
			return err
		}
	}
	output.options.Keep = driversFiles(state)
	err := commit.Probe(ctx, output.store, s.markingSuccess(state.MarksSuccess), output.path, j.inputs, output.options)
	if j.isWhole = errors.Is(err, commit.ErrAlreadyWhole); j.isWhole {
		return nil
	}
	if state.FormatAccepts && failure.ReasonOf(err) == failure.OutputExists && s.OutputPolicy == settings.ErrorIfExists {
		return j.writeInPlace("the job adds to a folder that exists")
	}
	return err
}

// driversFiles names what the driver itself put in the output before it submitted the job.
func driversFiles(state outputFacts) (names []string) {
	// File systems round modification times down, some to whole seconds.
	const clockSlackMillis = 2000
	isUnfinished := state.FormatAccepts && !slices.ContainsFunc(state.Entries, func(e outputEntry) bool { return e.Name == "_SUCCESS" })
	for _, e := range state.Entries {
		isNew := isUnfinished && e.MillisAfterStart >= -clockSlackMillis && e.Name != "_temporary"
		if isNew || e.IsCacheFile && strings.HasPrefix(e.Name, "_") {
			names = append(names, e.Name)
		}
	}
	return names
}

// markingSuccess returns the attempt's settings, with or without a _SUCCESS in each output.
func (s *session) markingSuccess(marks bool) *settings.Settings {
	changed := *s.Settings
	changed.Conf = s.Conf.Clone()
	changed.Pin("mapreduce.fileoutputcommitter.marksuccessfuljobs", strconv.FormatBool(marks))
	return &changed
}

// addOutputs stages the other outputs of a job that has several, as Pig's may.
// Hadoop has checked them, so no output policy applies.
func (s *session) addOutputs(ctx context.Context, more moreOutputs) error {
	j, err := s.job(more.ID)
	if err != nil {
		return err
	}
	for _, name := range more.Outputs {
		if err := j.addOutput(ctx, name); err != nil {
			return j.fail(err)
		}
	}
	return nil
}

func (j *Job) addOutput(ctx context.Context, name string) error {
	path, err := j.session.resolve(name)
	if err != nil || slices.ContainsFunc(j.outputs, func(known stagedOutput) bool { return path.Within(known.path) }) {
		return err
	}
	output, err := j.newOutput(ctx, name, path)
	if err != nil {
		return err
	}
	// Rewriting the output property moves only the main output.
	j.Fenced = false
	switch _, err := output.store.Stat(ctx, path); {
	case err == nil:
		j.noteUnstaged(path, "the job adds to a folder that exists")
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case !j.redirectable || slices.ContainsFunc(j.outputs, func(known stagedOutput) bool { return known.path.Within(path) }):
		j.noteUnstaged(path, "it cannot be staged together with the job's other outputs")
	default:
		j.outputs = append(j.outputs, output)
	}
	return nil
}

func suggestWritingInPlace(err error) error {
	if failure.ReasonOf(err) != failure.OutputExists {
		return err
	}
	return fmt.Errorf("%w; a job that writes to its output by name, from another program or on YARN, needs -D %s=false", err, settings.StagingProperty)
}
