package streaming

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

const (
	inputFormatProperty  = "mapred.input.format.class"
	outputFormatProperty = "mapred.output.format.class"
	partitionerProperty  = "mapred.partitioner.class"
	cmdEnvProperty       = "stream.addenvironment"

	mapred           = "org.apache.hadoop.mapred."
	textInputFormat  = mapred + "TextInputFormat"
	textOutputFormat = mapred + "TextOutputFormat"
)

// applyOptions turns all options but the three commands into properties.
func applyOptions(m *monitor.Monitor, c *conf.Conf, options *cmdline.Streaming) error {
	c.AddPaths(conf.CacheFiles, options.CacheFiles...)
	c.AddPaths(conf.CacheArchives, options.CacheArchives...)
	if err := options.ApplyOldOptions(c); err != nil {
		return err
	}
	// Hadoop's tasks read the job's settings from a file, which loses empty values.
	// Lifeboat's own settings do not go that way.
	for _, name := range c.Explicit() {
		if value, _ := c.Raw(name); value == "" && !settings.IsOwn(name) {
			c.Unset(name)
			m.Note("as on Hadoop, the empty value of %s does not reach the tasks, which use its default", name)
		}
	}
	for _, option := range options.Repeated {
		m.Note("%s is given more than once; as on Hadoop, the first counts", option)
	}
	if options.Background {
		m.Note("-background has no effect: the job runs in this process")
	}
	if options.InputReader != "" {
		return failure.New(failure.NeedsJava, "-inputreader %s needs Hadoop's Java code", options.InputReader)
	}
	if n, err := strconv.ParseInt(cmp.Or(options.NumReduceTasks, "0"), 10, 32); err != nil || n < 0 {
		return failure.New(failure.InvalidJob, "-numReduceTasks is %q, which is not a whole number from 0", options.NumReduceTasks)
	}
	for _, setting := range options.CmdEnv {
		if name, value, ok := strings.Cut(c.Expand(setting), "="); !ok {
			m.Note("a -cmdenv has no =, so it is ignored, as on Hadoop")
		} else if strings.Contains(value, " ") {
			m.Note("as on Hadoop, -cmdenv ends the value of %s at its first space; "+
				"to keep the rest, use -D mapreduce.map.env.%[1]s=... and mapreduce.reduce.env.%[1]s", name)
		}
	}

	c.AddPaths(conf.InputPaths, options.Input...)
	for name, value := range map[string]string{
		conf.NewAPI:          "false",
		conf.JobName:         c.Get(conf.JobName, "streamjob"),
		conf.OutputPath:      options.Output,
		conf.Reducers:        options.NumReduceTasks,
		cmdEnvProperty:       strings.Join(append([]string{"HADOOP_ROOT_LOGGER="}, options.CmdEnv...), " "),
		inputFormatProperty:  fullName(cmp.Or(options.InputFormat, textInputFormat)),
		outputFormatProperty: fullName(cmp.Or(options.OutputFormat, textOutputFormat)),
		partitionerProperty:  fullName(options.Partitioner),
		"stream.map.input":   options.IO, "stream.map.output": options.IO,
		"stream.reduce.input": options.IO, "stream.reduce.output": options.IO,
		"mapreduce.map.debug.script": options.MapDebug, "mapreduce.reduce.debug.script": options.ReduceDebug,
	} {
		if value != "" {
			c.Set(name, value)
		}
	}
	if options.Reducer == "NONE" {
		c.Set(conf.Reducers, "0")
	}
	if options.LazyOutput {
		c.Set("mapreduce.output.lazyoutputformat.outputformat", c.Get(outputFormatProperty, ""))
		c.Set(outputFormatProperty, mapred+"lib.LazyOutputFormat")
	}
	return nil
}

// fullName adds the package to the name of one of Hadoop's own classes.
func fullName(class string) string {
	switch class {
	case "TextInputFormat", "KeyValueTextInputFormat", "SequenceFileInputFormat", "SequenceFileAsTextInputFormat",
		"TextOutputFormat", "SequenceFileOutputFormat":
		return mapred + class
	case "NLineInputFormat", "CombineTextInputFormat", "KeyFieldBasedPartitioner", "HashPartitioner":
		return mapred + "lib." + class
	}
	return class
}
