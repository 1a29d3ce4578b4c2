package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
)

var twoReducers = define("mapreduce.job.reduces=2")

func define(settings ...string) (options []string) {
	for _, setting := range settings {
		options = append(options, "-D", setting)
	}
	return options
}

// A work is one job, in the words that Hadoop and Lifeboat share.
type work struct {
	// program is "streaming" or one of Hadoop's examples, which runs as a builtin unless jar is set.
	program string
	jar     bool
	// output is out unless it is set.
	input, output string
	recordSize    int
	// options are generic ones, and streaming replaces a cat as mapper and reducer.
	options, streaming []string
}

func (w work) with(settings ...string) work {
	w.options = slices.Concat(w.options, define(settings...))
	return w
}

func (w work) arguments() []string {
	output := cmp.Or(w.output, out)
	switch {
	case w.program != "streaming":
		return slices.Concat(w.options, []string{w.input, output})
	case w.streaming == nil:
		w.streaming = []string{"-mapper", "cat", "-reducer", "cat"}
	}
	return slices.Concat(w.options, []string{"-input", w.input, "-output", output}, w.streaming)
}

// command runs a work in Lifeboat.
func (b *bench) command(w work, memory string, options ...string) []string {
	verb := []string{b.lifeboat, "builtin", "--memory", memory, w.program}
	if w.program == "streaming" {
		verb = []string{b.lifeboat, "streaming", "--memory", memory}
	} else if w.jar {
		verb = []string{b.lifeboat, "jar", "--memory", memory, installed().examples, w.program}
	}
	return slices.Concat(verb, options, w.arguments())
}

func ask(command ...string) string {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = os.Stderr
	return strings.TrimSpace(string(must(cmd.Output())))
}

// hadoop runs a work in Hadoop's own local mode.
type hadoop struct{ classpath, examples string }

var installed = sync.OnceValue(func() hadoop {
	h := hadoop{ask("hack/hadoop-jars", "client") + "/*", ask("hack/hadoop-jars", "examples")}
	check(os.Setenv("LIFEBOAT_HADOOP_CLASSPATH", h.classpath))
	return h
})

func (h hadoop) command(w work, jvm []string, options ...string) []string {
	class := []string{"org.apache.hadoop.util.RunJar", h.examples, w.program}
	if w.program == "streaming" {
		class = []string{"org.apache.hadoop.streaming.HadoopStreaming"}
	}
	return slices.Concat([]string{"java", "-cp", h.classpath}, jvm, class, options, w.arguments())
}

func (h hadoop) tuned(w work) []string {
	return h.command(w, []string{"-Xmx2g"}, slices.Concat(twoReducers, define(
		fmt.Sprint("mapreduce.local.map.tasks.maximum=", runtime.NumCPU()),
		fmt.Sprint("mapreduce.local.reduce.tasks.maximum=", runtime.NumCPU()),
		"mapreduce.client.completion.pollinterval=50", "mapreduce.client.progressmonitor.pollinterval=50",
	))...)
}
