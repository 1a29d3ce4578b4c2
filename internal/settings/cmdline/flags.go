package cmdline

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// maxRunID leaves room for the id in a file name and in a YARN tag.
const maxRunID = 80

// A Flag is one of Lifeboat's flags or of Hadoop's generic options.
type Flag struct {
	// Name has no dashes.
	Name string
	// Value names the argument in help. A switch has none.
	Value string
	// Choices are the only values allowed, if there are any.
	Choices []string
	// Property is what the flag sets, if it is a single property.
	Property string
	Usage    string

	generic, ships bool
	// normalize checks the value that will be pinned to Property.
	normalize func(string) (string, error)
	// apply replaces the pinning.
	apply func(c *conf.Conf, value string) error
}

// Flags are Lifeboat's own. Each pins a property, so it beats -D and a driver.
var Flags = []Flag{
	{Name: "map-parallelism", Value: "N", Property: conf.MapParallelism, normalize: count,
		Usage: "map tasks that run at once (default: the CPUs)"},
	{Name: "reduce-parallelism", Value: "N", Property: conf.ReduceParallelism, normalize: count,
		Usage: "reduce tasks that run at once (default: the CPUs)"},
	{Name: "mapper-threads", Value: "N", Property: conf.MapperThreads, normalize: count,
		Usage: "threads that share one mapper; not for streaming"},
	{Name: "memory", Value: "SIZE", Property: conf.Memory, normalize: size,
		Usage: "memory for the whole job, such as 512Mi"},
	{Name: "scratch", Value: "DIR", Property: conf.ScratchDir,
		Usage: "folder for spills and working folders"},
	{Name: "run-id", Value: "ID", Property: conf.RunID, normalize: runID,
		Usage: "names the work, so that a second try knows the first; with --scratch it resumes"},
	{Name: "placement", Value: "WHERE", Property: conf.Placement, Choices: []string{"Local", "Auto", "YARN"},
		Usage: "Local (the default), YARN, or Auto: YARN while it is healthy"},
	{Name: "fallback-after", Value: "DURATION", Property: conf.FallbackAfter, normalize: duration,
		Usage: "how long YARN may be down before the job runs here, such as 60s"},
	{Name: "fallback-max-input", Value: "SIZE", Property: conf.FallbackMaxInput, normalize: size,
		Usage: "the largest input that a fallback takes"},
	{Name: "output-policy", Value: "POLICY", Property: conf.OutputPolicy,
		Choices: []string{"ErrorIfExists", "Replace", "SkipIfComplete"},
		Usage:   "ErrorIfExists (the default), Replace or SkipIfComplete"},
	{Name: "retry-policy", Value: "POLICY", Property: conf.RetryPolicy, Choices: []string{"Always", "BeforeStart"},
		Usage: "Always (the default), or BeforeStart: never repeat work that has begun"},
	{Name: "path-mapping", Value: "FROM=TO", apply: addPathMapping,
		Usage: "use TO for the paths below FROM; may be repeated"},
	{Name: "dry-run", Property: conf.DryRun, Choices: []string{"true", "false"},
		Usage: "check the job and print its plan, but run nothing"},
	{Name: "report", Value: "FILE", Property: conf.ReportFile,
		Usage: "write the result as JSON, or as a page if FILE ends in .html"},
}

// String spells the flag as it is typed.
func (f Flag) String() string {
	if f.generic {
		return "-" + f.Name
	}
	return "--" + f.Name
}

func (f Flag) applyTo(c *conf.Conf, value string) (err error) {
	switch {
	case value == "":
		err = fmt.Errorf("the value is empty; give %s", f.Value)
	case f.apply != nil:
		err = f.apply(c, value)
	case f.ships:
		err = addShipped(c, f.Property, value)
	case f.Choices != nil:
		value, err = choice(value, f.Choices)
	case f.normalize != nil:
		value, err = f.normalize(value)
	}
	if err != nil {
		return failure.Default(failure.InvalidJob, fmt.Errorf("%s: %w", f, err))
	}
	if !f.generic && f.Property != "" {
		c.Pin(f.Property, value)
	}
	return nil
}

func choice(value string, choices []string) (string, error) {
	for _, choice := range choices {
		if strings.EqualFold(choice, value) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("%q is not one of %s", value, strings.Join(choices, ", "))
}

func count(value string) (string, error) {
	n, err := strconv.ParseInt(value, 10, 32)
	if err != nil || n < 1 {
		return "", fmt.Errorf("%q is not a whole number of at least 1", value)
	}
	return strconv.FormatInt(n, 10), nil
}

func size(value string) (string, error) {
	n, err := conf.ParseSize(value)
	return strconv.FormatInt(n, 10), err
}

func duration(value string) (string, error) {
	d, err := conf.ParseDuration(value, time.Second)
	if err == nil && d < 0 {
		err = fmt.Errorf("%q is negative", value)
	}
	return d.String(), err
}

func runID(value string) (string, error) {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"
	if len(value) > maxRunID || strings.Trim(value, allowed) != "" || strings.Trim(value, ".") == "" {
		return "", fmt.Errorf("%q is not a name of up to %d letters, digits, dots, dashes and underscores", value, maxRunID)
	}
	return value, nil
}

func addPathMapping(c *conf.Conf, value string) error {
	from, to := cutMapping(value)
	if from == "" || to == "" {
		return errors.New("give FROM=TO, such as hdfs://prod/logs=file:///backup/logs")
	}
	for n := 0; ; n++ {
		prefix := conf.PathMappingPrefix + strconv.Itoa(n)
		if _, taken := c.Raw(prefix + ".from"); !taken {
			c.Pin(prefix+".from", from)
			c.Pin(prefix+".to", to)
			return nil
		}
	}
}

// cutMapping cuts at the = that an absolute path or a URI follows, because
// partitioned tables have folders such as day=24.
func cutMapping(value string) (from, to string) {
	for i := range len(value) {
		if rest := value[i+1:]; value[i] == '=' && (strings.HasPrefix(rest, "/") || hasScheme(rest)) {
			return value[:i], rest
		}
	}
	from, to, _ = strings.Cut(value, "=")
	return from, to
}
