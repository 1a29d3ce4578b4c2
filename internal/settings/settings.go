// Package settings reads and checks Lifeboat's own settings, once for each job.
// Each is a Hadoop property underneath, and has one row in the table, from which
// the flags, the fields of a MapReduceJob and the reference are derived.
package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// The values of Placement, OutputPolicy and OutputMarker, which may be Auto too.
const (
	Local = "Local"
	Auto  = "Auto"
	YARN  = "YARN"

	ErrorIfExists  = "ErrorIfExists"
	Replace        = "Replace"
	SkipIfComplete = "SkipIfComplete"

	MarkerFile      = "File"
	MarkerAttribute = "Attribute"
)

// Settings are one job's. The table says what each field means. A field whose
// setting has no default is zero when it is not set.
type Settings struct {
	// Conf holds the properties that the fields were read from, and Hadoop's own.
	*conf.Conf

	MapParallelism, ReduceParallelism, MapperThreads, Halvings int
	DefaultCPUs, AttemptNumber, MaxShippedEntries              int
	Memory, DefaultMemory, S3PartSize, MaxShippedBytes         int64
	FallbackAfter, FallbackQueued, StorageWait                 time.Duration

	Placement, FallbackCause, OutputPolicy, OutputMarker, RetryPolicy string
	RunID, ResourceID, ProgramDigest, Principal, Keytab, JavaOptions  string
	ScratchDir, ReportFile, ProgressAddress, TerminationFile          string
	StandbyCause, History                                             string

	DryRun, Resume, IsDriver, Staging, S3InstanceMetadata bool
	StockRunner, IsolateTasks, ReuseWorkers               bool
	FollowOnly, StandbyBarred                             bool

	// FallbackMaxInput is negative when there is no limit.
	FallbackMaxInput int64
	// PersistentPaths is nil outside a pod, where every folder outlives the job.
	PersistentPaths []string
	PathMappings    []PathMapping
	// StandbyMappings become path mappings once HDFS has been down for FallbackAfter.
	StandbyMappings []PathMapping
}

// Read reads the settings in c. With an error it still returns those that were
// good, since they say where to report it.
func Read(c *conf.Conf) (s *Settings, err error) {
	s = &Settings{Conf: c, FallbackMaxInput: -1, FallbackQueued: -1}
	for _, setting := range s.table() {
		if setting.Default != "" {
			err = cmp.Or(err, setting.read(setting.Default))
		}
		name := setting.Property
		if _, set := c.Raw(name); !set && setting.OldProperty != "" {
			name = setting.OldProperty
		}
		if text, set := c.Lookup(name); set && (strings.TrimSpace(text) != "" || setting.mayBeEmpty) {
			if problem := setting.read(text); problem != nil {
				err = cmp.Or(err, failure.New(failure.InvalidJob, "%s: %w", name, problem))
			}
		}
	}
	if s.FallbackQueued < 0 {
		s.FallbackQueued = s.FallbackAfter
	}
	return s, cmp.Or(err, pathMappings.read(c, &s.PathMappings), standbyMappings.read(c, &s.StandbyMappings))
}

// IsOwn reports whether a property is in Lifeboat's own name space.
func IsOwn(property string) bool { return strings.HasPrefix(property, "lifeboat.") }

// Warnings names each lifeboat.* property that is no setting, and the nearest that is.
func (s *Settings) Warnings() (warnings []string) {
	table := Table()
	for _, name := range s.Names() {
		isKnown := slices.ContainsFunc(table, func(row Setting) bool { return name == row.Property || name == row.OldProperty })
		if isKnown || !IsOwn(strings.ToLower(name)) || pathMappings.has(name) || standbyMappings.has(name) {
			continue
		}
		nearest := slices.MinFunc(table, func(a, b Setting) int {
			return levenshtein.ComputeDistance(name, a.Property) - levenshtein.ComputeDistance(name, b.Property)
		})
		warnings = append(warnings, fmt.Sprintf("%s is not a setting, so it has no effect; the nearest is %s", name, nearest.Property))
	}
	return warnings
}

// MayRepeatWork is false when the retry policy forbids repeating work that has begun.
func (s *Settings) MayRepeatWork() bool { return s.RetryPolicy != "BeforeStart" }

// TaskOverrides returns the Hadoop properties that carry out the retry policy. On
// every road they beat the job's own.
func (s *Settings) TaskOverrides() map[string]string {
	if s.MayRepeatWork() {
		return map[string]string{}
	}
	return map[string]string{
		"mapreduce.map.maxattempts": "1", "mapreduce.map.speculative": "false",
		"mapreduce.reduce.maxattempts": "1", "mapreduce.reduce.speculative": "false",
		// A second application master would start the unfinished tasks again.
		"mapreduce.am.max-attempts": "1",
	}
}
