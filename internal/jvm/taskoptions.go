package jvm

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// workerFolderMark stands for $PWD until it is known which worker's folder that is.
const workerFolderMark = "@worker-folder@"

// taskOptions are what a job asks of the JVMs of one kind of task.
type taskOptions struct {
	java      []string
	variables map[string]string
	// firstOnClassPath holds the job's jars, if they are to come before Hadoop's.
	firstOnClassPath []string
}

func (o taskOptions) equal(other taskOptions) bool {
	return slices.Equal(o.java, other.java) && maps.Equal(o.variables, other.variables) && slices.Equal(o.firstOnClassPath, other.firstOnClassPath)
}

// readTaskOptions reads them as YARN would. classPath holds the job's jars.
func readTaskOptions(c *conf.Conf, kind report.TaskKind, classPath []string) (taskOptions, error) {
	prefix := "mapreduce." + string(kind) + "."
	o := taskOptions{variables: map[string]string{}}
	o.assign(c, "mapreduce.admin.user.env", "")
	o.assign(c, prefix+"env", c.Get("mapred.child.env", ""))
	if c.Bool("mapreduce.job.user.classpath.first", false) && !c.Bool("mapreduce.job.classloader", false) {
		o.firstOnClassPath = classPath
	}

	// On YARN a shell reads these options, after Hadoop has filled in its own marks.
	text := c.Get("mapreduce.admin."+string(kind)+".child.java.opts", "") + " " + c.Get(prefix+"java.opts", c.Get("mapred.child.java.opts", ""))
	shell := shellwords.Parser{ParseEnv: true, Getenv: o.lookUp}
	words, err := shell.Parse(withPlainVariables(strings.ReplaceAll(text, "<LOG_DIR>", workerFolderMark)))
	if err != nil || shell.Position >= 0 {
		return o, failure.New(failure.InvalidJob, "%sjava.opts has an open quote or an unquoted shell operator: %s", prefix, strings.TrimSpace(text))
	}
	ours := regexp.MustCompile(`^-(Xm[xsn]|Xloggc|Xlog:gc|verbose:gc|Djava\.io\.tmpdir=|XX:[+-]?(Use\w+GC$|PrintGC|(Max|Min|Initial)(Heap|RAM)|(Max)?NewSize|NewRatio|AlwaysPreTouch))`)
	o.java = slices.DeleteFunc(words, ours.MatchString)
	return o, nil
}

// assign adds the variables in a list of NAME=VALUE, and those in properties below the list's.
func (o taskOptions) assign(c *conf.Conf, property, fallback string) {
	expand := func(value string) string { return os.Expand(withPlainVariables(value), o.lookUp) }
	// A value may hold commas, so only a comma before NAME= separates two.
	list := "," + c.Get(property, fallback)
	starts := regexp.MustCompile(`,\s*([A-Za-z_]\w*)=`).FindAllStringSubmatchIndex(list, -1)
	for i, start := range starts {
		end := len(list)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		o.variables[list[start[2]:start[3]]] = expand(strings.Trim(list[start[1]:end], `"`))
	}
	for _, name := range c.Names() {
		if variable, ok := strings.CutPrefix(name, property+"."); ok {
			o.variables[variable] = expand(c.Get(name, ""))
		}
	}
}

// withPlainVariables turns YARN's {{NAME}} into ${NAME}.
func withPlainVariables(text string) string {
	return regexp.MustCompile(`\{\{(\w+)\}\}`).ReplaceAllString(text, "$${$1}")
}

func (o taskOptions) lookUp(name string) string {
	if name == "PWD" {
		return workerFolderMark
	}
	return cmp.Or(o.variables[name], os.Getenv(name))
}

// environment returns the variables that a worker in folder gets beside Lifeboat's own.
func (o taskOptions) environment(folder string) []string {
	var list []string
	if o.variables["LANG"] != "" {
		list = append(list, "LC_ALL=") // Lifeboat's own would override the job's locale.
	}
	for name, value := range o.variables {
		list = append(list, name+"="+value)
	}
	// Java finds native libraries here, among them those that were shipped with the job.
	libraries := joinList(folder, o.variables["LD_LIBRARY_PATH"], os.Getenv("LD_LIBRARY_PATH"))
	if home := absoluteVariable("HADOOP_HOME"); home != "" {
		libraries = joinList(libraries, filepath.Join(home, "lib", "native"))
	}
	return inFolder(append(list, "LD_LIBRARY_PATH="+libraries), folder)
}

func inFolder(texts []string, folder string) (replaced []string) {
	for _, text := range texts {
		replaced = append(replaced, strings.ReplaceAll(text, workerFolderMark, folder))
	}
	return replaced
}

// forDriver divides the options for tasks that run in the driver's JVM: into system
// properties, which can be set there, and requests that only a new JVM could meet.
func (o taskOptions) forDriver() (properties, unmet []string) {
	readAtStart := regexp.MustCompile(`^-D(file\.encoding|user\.(timezone|language|country)|java\.library\.path)=`)
	// These tune the JVM or describe a cluster's nodes, and change no result.
	harmless := regexp.MustCompile(`^(-XX:|-Xss|-server$|-Djava\.net\.|-Dfile\.encoding=(?i:utf-?8)$|(HADOOP|YARN|MALLOC)_\w*=|(JAVA_HOME|LD_LIBRARY_PATH)=)`)
	for _, option := range o.java {
		switch property, isProperty := strings.CutPrefix(option, "-D"); {
		case harmless.MatchString(option):
		case isProperty && !readAtStart.MatchString(option):
			properties = append(properties, property)
		default:
			unmet = append(unmet, option)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(o.variables)) {
		if !harmless.MatchString(name+"=") && o.variables[name] != os.Getenv(name) {
			unmet = append(unmet, "the variable "+name)
		}
	}
	return properties, unmet
}
