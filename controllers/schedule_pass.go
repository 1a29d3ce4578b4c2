package controllers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec/schedule"
)

const (
	// maxCounted bounds the times that one pass walks through. It is also the
	// longest backfill that a startTime may ask for.
	maxCounted = 10_000
	// noneGrace is how late a time may start under missed: None. It outlasts a change of leader.
	noneGrace = 5 * time.Minute
	// maxSleep limits the harm when the machine's clock is set, which timers do not notice.
	maxSleep = 5 * time.Minute
	// askAgain is how soon to ask again for a job that the cluster has refused.
	askAgain = 15 * time.Second
)

// The reasons of a schedule's conditions and events.
const (
	reasonScheduled       = "Scheduled"
	reasonBehind          = "Behind"
	reasonEnded           = "Ended"
	reasonInvalidSchedule = "InvalidSchedule"
	reasonJobRefused      = "JobRefused"
	reasonJobCreated      = "JobCreated"
	reasonSkipped         = "Skipped"
)

// A scheduledJob is one of a schedule's jobs, with the time that it is for.
// The job may be the cache's own copy, and must not be changed.
type scheduledJob struct {
	*v1alpha1.MapReduceJob
	at time.Time
}

// ended is false for a job that was just edited, since it may run again.
func (j scheduledJob) ended() bool {
	return finished(&j.Status) && j.Status.ObservedGeneration == j.Generation && j.Status.CompletionTime != nil
}

// A schedulePass works out a schedule's next status, with no I/O.
//
// No time gets two jobs, because a job's name follows from its time, and a job
// is deleted only once the stored mark has passed that time. No time is lost,
// because the mark passes a time only when its job exists or it is counted as skipped.
type schedulePass struct {
	resource *v1alpha1.MapReduceSchedule
	// schedule is nil if the spec is invalid.
	schedule *schedule.Schedule
	now      time.Time
	status   v1alpha1.MapReduceScheduleStatus
	// Each job is in one of these. waiting holds the triggered jobs that have not
	// had their turn, earliest first. ended has the latest to finish first.
	active, waiting, ended []scheduledJob
	// hasJob holds the times of them all, in Unix seconds.
	hasJob map[int64]bool
	// trouble is why the schedule cannot go on, if it cannot.
	trouble cause
}

func newSchedulePass(resource *v1alpha1.MapReduceSchedule, jobs []scheduledJob, now time.Time) *schedulePass {
	p := &schedulePass{resource: resource, now: now, status: *resource.Status.DeepCopy(), hasJob: map[int64]bool{}}
	p.sortJobs(jobs)
	p.recordResults()
	var err error
	if p.schedule, err = schedule.Parse(resource); err == nil {
		p.noticeNewTimetable()
		err = p.checkBackfill()
	}
	if err != nil {
		p.schedule, p.trouble = nil, cause{reasonInvalidSchedule, err.Error()}
	} else if !resource.Spec.Suspend {
		p.skipMissed()
	}
	return p
}

func (p *schedulePass) sortJobs(jobs []scheduledJob) {
	for _, job := range jobs {
		p.hasJob[job.at.Unix()] = true
		// Status knows that a job has had its turn before the cache does.
		waits := schedule.WaitsForTurn(job.MapReduceJob) && !slices.Contains(p.status.ActiveJobs, job.Name)
		switch {
		case job.ended():
			p.ended = append(p.ended, job)
		case waits:
			p.waiting = append(p.waiting, job)
		default:
			p.active = append(p.active, job)
		}
	}
	slices.SortFunc(p.waiting, func(a, b scheduledJob) int { return a.at.Compare(b.at) })
	slices.SortFunc(p.ended, func(a, b scheduledJob) int {
		return cmp.Or(b.Status.CompletionTime.Compare(a.Status.CompletionTime.Time), b.at.Compare(a.at))
	})
}

// recordResults copies what must outlive the finished jobs.
func (p *schedulePass) recordResults() {
	for _, job := range p.ended {
		end, latest := job.Status.CompletionTime, &p.status.LastSuccessTime
		if job.Status.Phase == v1alpha1.PhaseFailed {
			latest = &p.status.LastFailureTime
		}
		if *latest == nil || (*latest).Before(end) {
			*latest = end.DeepCopy()
		}
		last := p.status.LastResult
		if last == nil || cmp.Or(end.Compare(last.CompletionTime.Time), strings.Compare(job.Name, last.Job)) >= 0 {
			p.status.LastResult = &v1alpha1.JobResult{
				Job: job.Name, Phase: job.Status.Phase, Reason: currentCause(&job.Status).reason, CompletionTime: *end,
			}
		}
	}
}

// noticeNewTimetable makes a new expression or zone count from now, or from the
// first time that the old one still owes. Otherwise moving a job from 02:00 to
// 03:00 at noon would run it a second time that day.
func (p *schedulePass) noticeNewTimetable() {
	spec, was := &p.resource.Spec, p.status.Timetable
	p.status.Timetable = strings.Join(append(strings.Fields(spec.Schedule), spec.TimeZone), " ")
	backfillIsAhead := p.status.ScheduledThrough == nil && spec.StartTime != nil
	if was == "" || was == p.status.Timetable || backfillIsAhead {
		return
	}
	through := p.now
	if owed := p.status.NextScheduleTime; owed != nil && !owed.After(through) {
		through = owed.Add(-time.Second)
	}
	p.advance(through)
}

// checkBackfill refuses a startTime that is surely a mistake. Times that were
// missed after the schedule's creation never stop it, however many they are.
func (p *schedulePass) checkBackfill() error {
	if p.resource.Spec.Missed != v1alpha1.MissedAll {
		return nil
	}
	count := 0
	for range p.schedule.Between(p.after(), p.clamp(p.resource.CreationTimestamp.Time)) {
		if count++; count > maxCounted {
			return fmt.Errorf("startTime asks for a backfill of more than %d jobs: set a later one, or missed: Latest", maxCounted)
		}
	}
	return nil
}

// skipMissed moves the mark past the times that the policy gives up on.
func (p *schedulePass) skipMissed() {
	var through time.Time
	switch p.resource.Spec.Missed {
	case v1alpha1.MissedAll:
		return
	case v1alpha1.MissedNone:
		through = p.clamp(p.now.Add(-noneGrace))
	default:
		through = p.schedule.Latest(p.after(), p.clamp(p.now)).Add(-time.Second)
	}
	last := p.schedule.Latest(p.after(), through)
	var skipped int64
	for at := range p.schedule.Between(p.after(), last) {
		if !p.hasJob[at.Unix()] {
			skipped++
		}
		if skipped == maxCounted {
			break
		}
	}
	if skipped > 0 {
		p.status.Skipped, p.status.LastSkipTime = p.status.Skipped+skipped, timestamp(p.now)
	}
	p.advance(last)
}

// due returns the next time to create a job for, if there is room for one.
func (p *schedulePass) due() (time.Time, bool) {
	if p.schedule == nil || p.resource.Spec.Suspend || p.trouble != (cause{}) {
		return time.Time{}, false
	}
	for at := range p.schedule.Between(p.after(), p.clamp(p.now)) {
		if !p.hasJob[at.Unix()] {
			return at, p.hasRoom()
		}
		p.advance(at)
	}
	return time.Time{}, false
}

// created records the job for the time that due returned.
func (p *schedulePass) created(job scheduledJob) {
	p.sortJobs([]scheduledJob{job})
	p.advance(job.at)
}

// nextInTurn returns a triggered job to start, and counts it as active.
func (p *schedulePass) nextInTurn() (job scheduledJob, ok bool) {
	if len(p.waiting) == 0 || !p.hasRoom() {
		return job, false
	}
	job, p.waiting = p.waiting[0], p.waiting[1:]
	p.active = append(p.active, job)
	return job, true
}

func (p *schedulePass) hasRoom() bool { return len(p.active) < int(p.resource.Spec.Concurrency) }

// after returns the instant after which times are still to be dealt with.
func (p *schedulePass) after() time.Time {
	beforeStart := cmp.Or(p.resource.Spec.StartTime, &p.resource.CreationTimestamp).Add(-time.Nanosecond)
	if mark := p.status.ScheduledThrough; mark != nil && mark.After(beforeStart) {
		return mark.Time
	}
	return beforeStart
}

// clamp returns t, or the schedule's end if that is earlier.
func (p *schedulePass) clamp(t time.Time) time.Time {
	if end := p.resource.Spec.EndTime; end != nil && end.Time.Before(t) {
		return end.Time
	}
	return t
}

// advance moves the mark, which never moves back.
func (p *schedulePass) advance(through time.Time) {
	if mark := p.status.ScheduledThrough; !through.IsZero() && (mark == nil || through.After(mark.Time)) {
		p.status.ScheduledThrough = timestamp(through)
	}
}

// conclude fills in the rest of the status, once the pass has started what it can.
func (p *schedulePass) conclude() {
	s := &p.status
	s.ObservedGeneration = p.resource.Generation
	s.Active, s.Triggered, s.ActiveJobs, s.DueSince = int32(len(p.active)), int32(len(p.waiting)), nil, nil
	// An invalid spec keeps the time that the last valid one owes.
	if p.schedule != nil {
		s.NextScheduleTime = nil
		if next := p.schedule.Next(p.after()); !next.IsZero() && p.clamp(next).Equal(next) {
			s.NextScheduleTime = timestamp(next)
		}
	}
	behind := s.NextScheduleTime != nil && !s.NextScheduleTime.After(p.now) && !p.resource.Spec.Suspend
	if behind {
		s.DueSince = s.NextScheduleTime
	}
	for _, job := range p.active {
		s.ActiveJobs = append(s.ActiveJobs, job.Name)
		if job.Annotations[v1alpha1.AnnotationTriggered] == "" && (s.DueSince == nil || s.DueSince.After(job.at)) {
			s.DueSince = timestamp(job.at)
		}
	}
	slices.Sort(s.ActiveJobs)
	p.setConditions(behind)
}

// setConditions leaves a valid schedule ready whatever becomes of its jobs, so
// that last night's failure does not hold up today's GitOps sync.
func (p *schedulePass) setConditions(behind bool) {
	var conditions []metav1.Condition
	add := func(kind string, status metav1.ConditionStatus, why cause) {
		since := *timestamp(p.now)
		if old := meta.FindStatusCondition(p.status.Conditions, kind); old != nil && old.Status == status {
			since = old.LastTransitionTime
		}
		conditions = append(conditions, metav1.Condition{
			Type: kind, Status: status, Reason: why.reason, Message: boundedText(why.message, maxMessage),
			ObservedGeneration: p.resource.Generation, LastTransitionTime: since,
		})
	}
	const yes, no = metav1.ConditionTrue, metav1.ConditionFalse
	switch next := p.status.NextScheduleTime; {
	case p.trouble != cause{}:
		add(v1alpha1.ConditionReady, no, p.trouble)
		add(v1alpha1.ConditionStalled, yes, p.trouble)
	case p.resource.Spec.Suspend:
		add(v1alpha1.ConditionSuspended, yes, cause{reasonSuspended, "Only triggered jobs start while spec.suspend is true."})
	case next == nil:
		ended := cause{reasonEnded, "No time is left before endTime."}
		add(v1alpha1.ConditionReady, yes, ended)
		if len(p.active)+len(p.waiting) == 0 {
			add(v1alpha1.ConditionFinished, yes, ended)
		}
	case behind:
		add(v1alpha1.ConditionReady, yes, cause{reasonBehind, fmt.Sprintf("The job for %s waits for room: concurrency is %d, and these are unfinished: %s.",
			p.schedule.Format(next.Time), p.resource.Spec.Concurrency, strings.Join(p.status.ActiveJobs, ", "))})
	default:
		add(v1alpha1.ConditionReady, yes, cause{reasonScheduled, "The next job is due at " + p.schedule.Format(next.Time) + "."})
	}
	p.status.Conditions = conditions
}

// sleep returns how long nothing will change by itself.
func (p *schedulePass) sleep() time.Duration {
	if p.trouble.reason == reasonJobRefused {
		return askAgain
	}
	if p.schedule != nil {
		if next := p.schedule.Next(p.now); !next.IsZero() {
			return min(next.Sub(p.now), maxSleep)
		}
	}
	return maxSleep
}

// surplus returns the finished jobs that the history limits do not keep, and
// that the stored status no longer needs.
func (p *schedulePass) surplus() (jobs []scheduledJob) {
	room := map[v1alpha1.Phase]int32{
		v1alpha1.PhaseSucceeded: *p.resource.Spec.SuccessfulJobsHistoryLimit,
		v1alpha1.PhaseFailed:    *p.resource.Spec.FailedJobsHistoryLimit,
	}
	for _, job := range p.ended {
		if room[job.Status.Phase]--; room[job.Status.Phase] < 0 && job.DeletionTimestamp == nil && isRecorded(job, &p.resource.Status) {
			jobs = append(jobs, job)
		}
	}
	return jobs
}

// isRecorded reports whether a finished job may be deleted: status has taken its
// result, and the mark keeps the job from being created again.
func isRecorded(job scheduledJob, stored *v1alpha1.MapReduceScheduleStatus) bool {
	return stored.ScheduledThrough != nil && !job.at.After(stored.ScheduledThrough.Time) &&
		stored.LastResult != nil && !stored.LastResult.CompletionTime.Before(job.Status.CompletionTime) &&
		!slices.Contains(stored.ActiveJobs, job.Name)
}
