package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

// podGrace is how long a pod has to stop, and so how long a job may expect.
const podGrace = 30 * time.Second

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run -f FILE [flags]",
		Short: "Run MapReduceJob manifests here, with no cluster",
		Long: `Run MapReduceJob manifests here, with no cluster.

Jobs are checked by the CRD's own rules, and then run in order, once each, until
one fails. They may refer to classes, ConfigMaps and Secrets in the same files.
Repeat -f for more files; - is standard input. Flags beat a job's fields.
A MapReduceSchedule runs its job for the time --at, or else for now.`,
		Example: `  lifeboat run -f job.yaml
  lifeboat run -f scripts.yaml -f job.yaml --dry-run
  lifeboat run -f schedule.yaml --at 2026-12-24
  lifeboat convert -- hadoop jar etl.jar /logs /reports | lifeboat run -f -`,
		RunE: func(cmd *cobra.Command, args []string) error {
			files, at, options, err := splitRunArgs(args)
			if err != nil {
				return err
			}
			manifest, err := loadManifest(files, at)
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			for _, job := range manifest.Jobs {
				if err := runManifestJob(ctx, manifest, job, options); err != nil {
					return fmt.Errorf("job %s%s: %w", job.GenerateName, job.Name, err)
				}
			}
			return nil
		},
	}
	atFlag := cmdline.Flag{Name: "at", Value: "TIME", Usage: "the scheduled time, such as 2026-12-24 or 2026-12-24T02:00, in the schedule's zone"}
	return hadoopStyle(cmd, slices.Concat([]cmdline.Flag{atFlag}, cmdline.Flags, cmdline.GenericOptions))
}

// splitRunArgs takes out --at, and -f in kubectl's spellings. The rest must be options.
func splitRunArgs(args []string) (files []string, at string, options []string, err error) {
	for i := 0; i < len(args); i++ {
		flag, value, joined := strings.Cut(args[i], "=")
		if !slices.Contains([]string{"-f", "--filename", "--at"}, flag) {
			options = append(options, args[i])
			continue
		}
		if !joined && i+1 < len(args) {
			i++
			value = args[i]
		}
		switch {
		case value == "":
			return nil, "", nil, failure.New(failure.InvalidJob, "%s needs a value", flag)
		case flag == "--at":
			at = value
		default:
			files = append(files, value)
		}
	}
	if len(files) == 0 {
		return nil, "", nil, failure.New(failure.InvalidJob, "name a manifest with -f FILE")
	}
	rest, err := cmdline.ParseInto(conf.New(), options)
	if err == nil && len(rest) > 0 {
		err = failure.New(failure.InvalidJob, "%q is not a flag of run, and each manifest needs its own -f", rest[0])
	}
	return files, at, options, err
}

func loadManifest(files []string, at string) (*jobspec.Manifest, error) {
	manifest := &jobspec.Manifest{At: at}
	for _, name := range files {
		file := os.Stdin
		if name != "-" {
			var err error
			if file, err = os.Open(name); err != nil {
				return nil, failure.Default(failure.InvalidJob, err)
			}
		}
		if err := errors.Join(manifest.Load(file), file.Close()); err != nil {
			return nil, failure.Default(failure.InvalidJob, fmt.Errorf("%s: %w", name, err))
		}
	}
	for i, job := range manifest.Jobs {
		var err error
		if manifest.Jobs[i], err = manifest.WithClass(job); err != nil {
			return nil, fmt.Errorf("job %s%s: %w", job.GenerateName, job.Name, err)
		}
	}
	if at != "" && len(manifest.Schedules) == 0 {
		return nil, failure.New(failure.InvalidJob, "--at is for a %s, and there is none in %s", v1alpha1.ScheduleKind, strings.Join(files, ", "))
	}
	if len(manifest.Ignored) > 0 {
		printNotes("only a cluster has a use for " + strings.Join(manifest.Ignored, ", "))
	}
	if len(manifest.Jobs) == 0 {
		return nil, failure.New(failure.InvalidJob, "there is no %s in %s", v1alpha1.Kind, strings.Join(files, ", "))
	}
	return manifest, nil
}

// runManifestJob starts the command that the job's pod would. As a process of
// its own, it has its own environment and memory budget.
func runManifestJob(ctx context.Context, manifest *jobspec.Manifest, job *v1alpha1.MapReduceJob, options []string) error {
	if job.Spec.Suspend {
		printNotes(fmt.Sprintf("job %s does not run, because suspend is true", job.Name))
		return nil
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "lifeboat-run-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	local, err := manifest.Localize(job, dir, self, options)
	if err != nil {
		return err
	}
	if len(local.Unused) > 0 {
		printNotes("paths and programs are this machine's, since these need a cluster: " + strings.Join(local.Unused, ", "))
	}
	if limit := job.Spec.ActiveDeadlineSeconds; limit != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(*limit)*time.Second)
		defer cancel()
	}

	if local.Wait != nil && !isDryRun(options) {
		var learnt []string
		if learnt, err = awaitPaths(ctx, local, dir); err == nil {
			local, err = manifest.Localize(job, dir, self, slices.Concat(options, learnt))
		}
	}
	if err == nil {
		err = runLocally(ctx, local.Command, local.Env)
	}
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("it did not finish within activeDeadlineSeconds (%d)", *job.Spec.ActiveDeadlineSeconds)
	}
	return err
}

func isDryRun(options []string) bool {
	c := conf.New()
	_, _ = cmdline.ParseInto(c, options) // The job reports a bad option.
	s, _ := settings.Read(c)
	return s.DryRun
}

// awaitPaths runs a job's wait. It returns the options that keep the job on the copy of
// the data, HDFS or the standby, in which the paths were found.
func awaitPaths(ctx context.Context, local *jobspec.Local, dir string) (options []string, err error) {
	file := filepath.Join(dir, "wait.json")
	if err := runLocally(ctx, slices.Insert(local.Wait, 2, jobspec.Property(settings.TerminationFileProperty, file)...), local.Env); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	r, err := report.Decode(data)
	if r.Standby != "" {
		return jobspec.Quotation(settings.StandbyCauseProperty, r.Standby), err
	}
	return jobspec.Property(settings.StandbyBarredProperty, "true"), err
}

func runLocally(ctx context.Context, command, env []string) error {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env, cmd.WaitDelay = append(os.Environ(), env...), podGrace
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	err := process.Run(ctx, cmd)
	switch exit, exited := errors.AsType[*exec.ExitError](err); {
	case exited && exit.Exited():
		// The job has said why.
		return exitStatus(exit.ExitCode())
	case exited:
		return exitStatus(128 + exit.Sys().(syscall.WaitStatus).Signal())
	}
	return err
}
