package jobspec

import (
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/jobspec/schedule"
)

// addSchedule adds a schedule that the CRD's rules have admitted, and its job for m.At.
func (m *Manifest) addSchedule(fields map[string]any) (err error) {
	known := len(m.Schedules)
	if m.Schedules, err = appendDecoded(m.Schedules, fields); err != nil || len(m.Schedules) == known {
		return err
	}
	s, err := schedule.Parse(m.Schedules[known])
	if err != nil {
		return err
	}
	at, err := s.At(m.At, time.Now())
	if err != nil {
		return err
	}
	job, err := s.Job(at)
	if err != nil {
		return err
	}
	m.Jobs = append(m.Jobs, job)
	return Validate(job)
}
