package cli

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec/schedule"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// maxTriggered is how many jobs one command may create, so that a mistyped year creates none.
const maxTriggered = 1000

func triggerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trigger NAME",
		Short: "Run a schedule's job now, or for past times",
		Long: `Create a MapReduceSchedule's job for now, for one time, or for each of its times in
a range, and print the jobs' names. They start as the schedule's concurrency allows,
whether or not this command is still running.

A TIME is 2026-12-24 or 2026-12-24T02:00 in the schedule's zone, or has an offset
of its own, as 2026-12-24T01:00Z does. A time that has a job keeps that job.`,
		Example: `  kubectl lifeboat trigger --wait daily-words
  kubectl lifeboat trigger daily-words --at 2026-12-24
  kubectl lifeboat trigger daily-words --from 2026-12-01 --to 2026-12-07`,
		Args: cobra.ExactArgs(1),
	}
	at := cmd.Flags().String("at", "", "the scheduled `TIME`; a date stands for the schedule's time on that day (default: now)")
	from := cmd.Flags().String("from", "", "the first `TIME` of a range")
	to := cmd.Flags().String("to", "", "the last `TIME` of the range (default: now)")
	wait := cmd.Flags().Bool("wait", false, "follow the job, and exit with its result")
	for _, pair := range [][]string{{"at", "from"}, {"at", "to"}, {"wait", "from"}} {
		cmd.MarkFlagsMutuallyExclusive(pair...)
	}
	connect := kubeconfigFlags(cmd)
	cmd.ValidArgsFunction = completeNames(connect, v1alpha1.ScheduleKind)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// An unset shell variable must not turn a backfill into a run for now.
		for _, name := range []string{"at", "from", "to"} {
			if flag := cmd.Flags().Lookup(name); flag.Changed && flag.Value.String() == "" {
				return failure.New(failure.InvalidJob, "--%s is empty", name)
			}
		}
		client, err := connect()
		if err != nil {
			return err
		}
		resource, err := client.Schedule(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		s, err := schedule.Parse(resource)
		if err != nil {
			return failure.New(failure.InvalidJob, "schedule %s: %w", resource.Name, err)
		}
		times, err := timesToTrigger(s, *at, *from, *to)
		if err != nil {
			return failure.Default(failure.InvalidJob, err)
		}
		if status := resource.Status; status.Active >= resource.Spec.Concurrency {
			printNotes(fmt.Sprintf("concurrency is %d, so new jobs wait for one of %v to finish.", resource.Spec.Concurrency, status.ActiveJobs))
		}
		for _, at := range times {
			name, created, err := client.Trigger(cmd.Context(), s, at)
			if err != nil {
				return err
			}
			if !created {
				printNotes(fmt.Sprintf("%s exists already. To run it again: kubectl lifeboat rerun %[1]s", name))
			}
			if err := follow(cmd.Context(), client, name, *wait); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func timesToTrigger(s *schedule.Schedule, at, from, to string) ([]time.Time, error) {
	now := time.Now()
	if from == "" && to != "" {
		return nil, failure.New(failure.InvalidJob, "--to needs --from")
	}
	if from == "" {
		one, err := s.At(at, now)
		if err == nil && one.After(now) {
			printNotes(s.Format(one) + " is still to come. Its job runs now, and the schedule will make no other for it.")
		}
		return []time.Time{one}, err
	}
	times, err := s.Range(from, cmp.Or(to, s.Format(now)), maxTriggered)
	if err == nil && times[len(times)-1].After(now) {
		return nil, fmt.Errorf("the range includes %s, which is still to come; leave out --to to stop at now", s.Format(times[len(times)-1]))
	}
	return times, err
}
