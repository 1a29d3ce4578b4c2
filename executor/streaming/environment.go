package streaming

import (
	"iter"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lifeboat-mr/lifeboat/executor"
)

const (
	// maxVariable is the most that Linux takes for one NAME=VALUE.
	maxVariable = 128<<10 - 1
	// maxProperties leaves room for the rest under the 1 MiB that macOS takes in
	// all. Linux usually takes twice that.
	maxProperties = 768 << 10
	// Variables are never cut shorter than minVariable to make room.
	minVariable = 1 << 10
)

// oldVariables are the deprecated names that Hadoop still gives to what it sets for
// each task. The job's own properties have only their current names.
var oldVariables = [...]struct{ property, variable string }{
	{"mapreduce.map.input.file", "map_input_file"},
	{"mapreduce.map.input.start", "map_input_start"},
	{"mapreduce.map.input.length", "map_input_length"},
	{"mapreduce.cluster.local.dir", "mapred_local_dir"},
	{"mapreduce.job.local.dir", "job_local_dir"},
	{"mapreduce.job.user.name", "user_name"},
	{"mapreduce.job.id", "mapred_job_id"},
	{"mapreduce.job.skiprecords", "mapred_skip_on"},
	{"mapreduce.task.id", "mapred_tip_id"},
	{"mapreduce.task.attempt.id", "mapred_task_id"},
	{"mapreduce.task.partition", "mapred_task_partition"},
	{"mapreduce.task.ismap", "mapred_task_is_map"},
	{"mapreduce.task.output.dir", "mapred_work_output_dir"},
}

// environment returns a command's variables. Of two with one name the later counts.
func (r *runner) environment(t *executor.Task, dir string) []string {
	env := append(os.Environ(), "PWD="+dir, "TMPDIR="+filepath.Join(dir, tempFolder))
	side := "reduce"
	if isMap, _ := t.Property("mapreduce.task.ismap"); isMap == "true" {
		side = "map"
	}
	property := "mapreduce." + side + ".env"
	added := splitVariables(r.Conf.Get(property, r.Conf.Get("mapred.child.env", "")))

	var properties []string
	for name, value := range r.propertiesOf(t, dir) {
		if variable, ok := strings.CutPrefix(name, property+"."); ok {
			added = append(added, variable+"="+value)
		}
		if r.maxValue >= 0 && int64(len(value)) > r.maxValue {
			characters := []rune(value)
			value = string(characters[:min(int64(len(characters)), r.maxValue)])
		}
		value, _, _ = strings.Cut(value, "\x00")
		properties = append(properties, variableName(name)+"="+value)
		for _, old := range oldVariables {
			if old.property == name {
				properties = append(properties, old.variable+"="+value)
			}
		}
	}
	for _, variable := range added {
		env = append(env, os.Expand(variable, func(name string) string {
			if name == "PWD" {
				return dir
			}
			return os.Getenv(name)
		}))
	}
	env = append(env, r.cutToFit(properties)...)
	for variable := range strings.SplitSeq(r.Conf.Get(cmdEnvProperty, ""), " ") {
		if strings.Index(variable, "=") > 0 {
			env = append(env, variable)
		}
	}
	return env
}

// propertiesOf yields a task's properties as Hadoop would have them, sorted by name.
func (r *runner) propertiesOf(t *executor.Task, dir string) iter.Seq2[string, string] {
	properties := maps.Collect(t.Properties())
	maps.Copy(properties, r.submitted)
	maps.Copy(properties, folderProperties(r.shipped, dir))
	return func(yield func(name, value string) bool) {
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			if !yield(name, properties[name]) {
				return
			}
		}
	}
}

// variableName puts an underscore for all but letters and digits.
func variableName(property string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, property)
}

var variableStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|,)\s*([A-Za-z_]\w*=)`) })

// splitVariables reads a list such as A=1,B=x,y, in which a value may hold commas.
func splitVariables(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(variableStart().ReplaceAllString(list, "\x00$2"), "\x00")[1:]
}

// cutToFit shortens the longest variables until the system will start a program
// with them. A job with thousands of inputs lists them all in one variable.
func (r *runner) cutToFit(variables []string) []string {
	limit := maxVariable
	for ; limit > minVariable; limit /= 2 {
		total := 0
		for _, variable := range variables {
			total += min(len(variable), limit)
		}
		if total <= maxProperties {
			break
		}
	}
	for i, variable := range variables {
		if len(variable) > limit {
			name, _, _ := strings.Cut(variable, "=")
			r.Note("the variable %.200s is too long for a command's environment, and was cut to %d bytes", name, limit)
			variables[i] = strings.ToValidUTF8(variable[:limit], "")
		}
	}
	return variables
}
