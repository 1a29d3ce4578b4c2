package standin

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"log/slog"
	"regexp"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

// A clientLog turns successive reports into the lines that Hadoop's client logs
// while it follows a job. Programs parse them, so their wording is fixed.
type clientLog struct {
	log *slog.Logger
	// kills receives the index of each job that someone asks to kill.
	kills chan<- int
	jobs  []*loggedJob
}

// A loggedJob is what has been said of one job.
type loggedJob struct {
	// number is what the job's id shares with its application's, once announced.
	number      string
	progress    string
	failedTasks map[int]bool
	// stopListening ends the time in which the job can be killed.
	stopListening func()
	isOver        bool
}

func (c *clientLog) show(r report.Report) {
	for index, job := range r.Jobs {
		if index == len(c.jobs) {
			c.jobs = append(c.jobs, &loggedJob{failedTasks: map[int]bool{}})
		}
		logged := c.jobs[index]
		// Until a job is placed, it is not known whether YARN will name it. One that
		// fails before then was never submitted.
		isPlaced := job.ApplicationID != "" || job.Fallback != "" || len(job.Tasks) > 0 || job.Maps.Progress > 0
		if logged.isOver || logged.number == "" && !isPlaced && job.Outcome != report.Succeeded {
			continue
		}
		if logged.number == "" {
			// The Go engine's tasks see the same digits, after the word "local".
			local := fmt.Sprintf("%d_%04d", crc32.ChecksumIEEE([]byte(r.Run))>>1, index+1)
			logged.number = cmp.Or(jobNumber(job.ApplicationID), local)
			logged.stopListening = listenForKill(logged.number, index, c.kills)
			c.announce(logged, job)
		}
		c.showProgress(logged, job)
		if job.Outcome != report.Running {
			c.conclude(logged, job)
		}
	}
}

func (c *clientLog) say(format string, args ...any) {
	c.log.With(loggerKey, "mapreduce.Job").Info(fmt.Sprintf(format, args...))
}

func (c *clientLog) announce(logged *loggedJob, job report.Job) {
	c.log.With(loggerKey, "impl.YarnClientImpl").Info("Submitted application application_" + logged.number)
	if job.TrackingURL != "" {
		c.say("The url to track the job: %s", job.TrackingURL)
	}
	c.say("Running job: job_%s", logged.number)
}

func (c *clientLog) showProgress(logged *loggedJob, job report.Job) {
	maps, reduces := int(job.Maps.Progress*100), int(job.Reduces.Progress*100)
	if job.Outcome == report.Succeeded {
		maps, reduces = 100, 100*min(job.Reduces.Tasks, 1)
	}
	if progress := fmt.Sprintf(" map %d%% reduce %d%%", maps, reduces); progress != logged.progress {
		logged.progress = progress
		c.say("%s", progress)
	}
	for _, i := range triesAtFault(job) {
		if task := job.Tasks[i]; !logged.failedTasks[i] {
			logged.failedTasks[i] = true
			c.sayTaskFailed(fmt.Sprintf("%s_%c_%06d_%d", logged.number, task.Kind[0], task.Index, task.Try), task.Error)
		}
	}
}

// triesAtFault returns the places in job.Tasks of the tries that are known to have
// failed by themselves. The report also shows as failed those that were stopped
// with their job, and clients would print one of those as the cause.
func triesAtFault(job report.Job) (places []int) {
	type name struct {
		kind  report.TaskKind
		index int
	}
	latest := map[name]int{}
	for i, task := range job.Tasks {
		latest[name{task.Kind, task.Index}] = i
	}
	culprit := -1
	for i, task := range job.Tasks {
		switch {
		case task.Outcome != report.Failed:
		case latest[name{task.Kind, task.Index}] > i, job.Outcome == report.Succeeded:
			places = append(places, i)
		case culprit < 0 || task.Finished.Before(job.Tasks[culprit].Finished):
			culprit = i
		}
	}
	if culprit >= 0 && job.Failure != nil && job.Failure.Reason != failure.YARNKilled && job.Failure.Reason != failure.Interrupted {
		places = append(places, culprit)
	}
	return places
}

func (c *clientLog) sayTaskFailed(try, cause string) {
	c.say("Task Id : attempt_%s, Status : FAILED\nError: %s", try, cause)
}

// failedOnYARN finds the task that an application's diagnostics blame.
var failedOnYARN = regexp.MustCompile(`task_(\d+_\d+_[mr]_\d+)`)

func (c *clientLog) conclude(logged *loggedJob, job report.Job) {
	switch {
	case job.Outcome == report.Succeeded:
		c.say("Job job_%s completed successfully", logged.number)
	case job.Failure != nil && job.Failure.Reason == failure.YARNKilled:
		c.say("Job job_%s failed with state KILLED due to: %s", logged.number, job.Failure.Message)
	default:
		cause := cmp.Or(job.Failure, &report.Cause{Message: "its driver has ended"}).Message
		if match := failedOnYARN.FindStringSubmatch(cause); match != nil && len(logged.failedTasks) == 0 {
			c.sayTaskFailed(match[1]+"_0", cause)
		}
		c.say("Job job_%s failed with state FAILED due to: %s", logged.number, strings.ReplaceAll(cause, "\n", "\n| "))
	}
	c.say("%s", strings.Replace(render.Counters(job.Counters), "\t"+report.JobGroup+"\n", "\t"+report.JobGroup+" \n", 1))
	logged.isOver = true
	logged.stopListening()
}
