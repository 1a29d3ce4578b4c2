package convert

import (
	"bytes"
	"cmp"
	"encoding/json"
	"reflect"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec/schedule"
)

// makeSchedule wraps the job in a MapReduceSchedule, if one was asked for.
func (c *converter) makeSchedule() error {
	if c.options.Schedule == "" {
		if c.options.TimeZone != "" {
			return invalid("--time-zone needs --schedule")
		}
		return nil
	}
	c.Schedule = &v1alpha1.MapReduceSchedule{
		TypeMeta:   metav1.TypeMeta{APIVersion: c.Job.APIVersion, Kind: v1alpha1.ScheduleKind},
		ObjectMeta: c.Job.ObjectMeta,
		Spec: v1alpha1.MapReduceScheduleSpec{
			Schedule: c.options.Schedule, TimeZone: c.options.TimeZone, JobTemplate: v1alpha1.JobTemplate{Spec: *c.spec},
		},
	}
	// Reading it back checks it as a cluster and the operator would.
	text, err := json.Marshal(c.Schedule)
	if err != nil {
		return err
	}
	if err := new(jobspec.Manifest).Load(bytes.NewReader(text)); err != nil {
		return err
	}
	if c.options.TimeZone == "" {
		c.note("The schedule's times are in UTC, whereas a crontab's are local. --time-zone names another zone.")
	}
	parsed, err := schedule.Parse(c.Schedule)
	if err != nil {
		return err
	}
	// These two times differ in every field that a placeholder can show.
	one, oneErr := parsed.Job(time.Date(2001, 2, 3, 4, 5, 0, 0, time.UTC))
	other, otherErr := parsed.Job(time.Date(2010, 11, 22, 20, 40, 0, 0, time.UTC))
	if oneErr == nil && otherErr == nil && reflect.DeepEqual(one.Spec, other.Spec) {
		c.note("Every run gets the same paths and arguments. For the date of each run, write a placeholder such as '@{-1d %%F}'.")
	}
	return cmp.Or(oneErr, otherErr)
}
