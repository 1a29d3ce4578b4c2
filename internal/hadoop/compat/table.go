package compat

// table is the one statement of what the engine does with Hadoop's properties.
var table = []section{
	{"Input", []rule{
		{names: "mapreduce.input.fileinputformat.inputdir mapreduce.input.fileinputformat.input.dir.recursive " +
			"mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs",
			note: "Globs and hidden files follow Hadoop's rules."},
		{names: "mapreduce.job.inputformat.class mapred.input.format.class io.compression.codecs",
			note: "For the classes in [formats](formats.md). Any other needs Java."},
		{names: "mapreduce.input.fileinputformat.split.minsize mapreduce.input.fileinputformat.split.maxsize " +
			"mapreduce.job.maps fs.local.block.size",
			note: "They decide the splits, and so the parts of a map-only job."},
		{names: "textinputformat.record.delimiter mapreduce.input.linerecordreader.line.maxlength " +
			"mapreduce.input.keyvaluelinerecordreader.key.value.separator mapreduce.input.lineinputformat.linespermap"},
		{names: "mapreduce.input.fileinputformat.split.minsize.per.* mapreduce.input.fileinputformat.list-status.num-threads",
			verdict: harmless, note: "There is one node."},
		{names: "mapreduce.job.working.dir", verdict: needsJava, note: "Give whole paths instead."},
		{names: "mapreduce.input.pathFilter.class mapreduce.input.multipleinputs.* mapreduce.join.expr stream.recordreader.class",
			verdict: needsJava},
	}},
	{"Tasks", []rule{
		{names: "mapreduce.job.reduces mapreduce.job.name mapreduce.task.timeout"},
		{names: "mapreduce.local.map.tasks.maximum mapreduce.local.reduce.tasks.maximum",
			note: "The sizes of the two pools. Below 1 is an error."},
		{names: "mapreduce.map.maxattempts mapreduce.reduce.maxattempts mapreduce.map.failures.maxpercent " +
			"mapreduce.reduce.failures.maxpercent mapreduce.map.skip.maxrecords mapreduce.task.skip.start.attempts " +
			"mapreduce.reduce.skip.maxgroups mapreduce.job.skip.outdir mapreduce.*.skip.proc-count.auto-incr",
			note: "See [recovery](recovery.md)."},
		{names: "mapreduce.job.cache.files mapreduce.job.cache.archives tmpfiles tmparchives",
			note: "What `-files` and `-archives` set."},
		{names: "mapred.map.runner.class", verdict: needsJava,
			except: "org.apache.hadoop.mapred.MapRunner org.apache.hadoop.mapred.lib.MultithreadedMapRunner",
			note:   "As on Hadoop, a Streaming command ignores it."},
		{names: "mapreduce.mapper.multithreadedmapper.threads mapred.map.multithreadedrunner.threads",
			note: "With MultithreadedMapRunner, for a mapper written in Go."},
		{names: "mapreduce.job.counters.*", verdict: harmless, note: "Lifeboat has [its own limits](limits.md), above Hadoop's defaults."},
		{names: "mapreduce.job.map.class mapred.mapper.class mapreduce.job.combine.class mapred.combiner.class " +
			"mapreduce.job.reduce.class mapred.reducer.class", verdict: needsJava,
			note: "Streaming has the identity classes and `aggregate` built in."},
		{names: "mapreduce.*.memory.mb mapreduce.*.cpu.vcores mapreduce.*.java.opts mapred.child.java.opts", verdict: harmless,
			note: "One budget, `--memory`, covers all tasks."},
		{names: "mapreduce.*.speculative mapreduce.job.speculative.* mapreduce.job.ubertask.* mapreduce.job.jvm.numtasks " +
			"mapreduce.job.running.* mapreduce.job.reduce.slowstart.completedmaps", verdict: harmless,
			note: "Each task runs once at a time, and reduces start after the last map."},
		{names: "mapreduce.*.debug.script mapreduce.task.profile* mapreduce.*.log.level mapreduce.task.files.preserve.*",
			verdict: harmless, note: "A failure is reported with the task's last lines of stderr."},
	}},
	{"Shuffle", []rule{
		{names: "mapreduce.job.partitioner.class mapred.partitioner.class", verdict: needsJava,
			except: "org.apache.hadoop.mapred.lib.HashPartitioner org.apache.hadoop.mapreduce.lib.partition.HashPartitioner",
			note:   "Streaming has KeyFieldBasedPartitioner built in."},
		{names: "mapreduce.job.output.key.comparator.class mapreduce.job.output.group.comparator.class " +
			"mapreduce.job.combiner.group.comparator.class", verdict: needsJava, except: "org.apache.hadoop.io.Text$Comparator",
			note: "Streaming has KeyFieldBasedComparator built in."},
		{names: "mapreduce.job.map.output.collector.class", verdict: needsJava,
			except: "org.apache.hadoop.mapred.MapTask$MapOutputBuffer org.apache.hadoop.mapred.nativetask.NativeMapOutputCollectorDelegator"},
		{names: "mapreduce.job.encrypted-intermediate-data", verdict: refused, except: "false",
			note: "Spills are not encrypted. Put the scratch folder on an encrypted volume and set this to false."},
		{names: "mapreduce.task.io.sort.factor", note: "How many runs are merged at once."},
		{names: "mapreduce.map.output.compress", note: "Compresses what spills, always with S2: see [performance](performance.md#ten-times-the-data)."},
		{names: "mapreduce.task.io.sort.mb mapreduce.map.sort.spill.percent mapreduce.map.combine.minspills map.sort.class " +
			"mapreduce.map.output.compress.codec mapreduce.reduce.shuffle.* mapreduce.reduce.merge.* mapreduce.shuffle.* " +
			"mapreduce.job.reduce.shuffle.consumer.plugin.class", verdict: harmless,
			note: "They change how often a combiner runs at most, which Hadoop leaves open."},
	}},
	{"Output", []rule{
		{names: "mapreduce.output.fileoutputformat.outputdir mapreduce.output.textoutputformat.separator mapreduce.output.basename"},
		{names: "mapreduce.job.outputformat.class mapred.output.format.class mapreduce.output.lazyoutputformat.outputformat",
			note: "For the classes in [formats](formats.md). Any other needs Java."},
		{names: "mapreduce.output.fileoutputformat.compress mapreduce.output.fileoutputformat.compress.codec " +
			"mapreduce.output.fileoutputformat.compress.type io.seqfile.compress.blocksize",
			note: "The decoded bytes are Hadoop's; the compressed bytes may differ."},
		{names: "zlib.compress.* bzip2.compress.* io.compression.codec.*", verdict: harmless,
			note: "Levels and buffer sizes change only the compressed bytes."},
		{names: "mapred.output.committer.class", verdict: needsJava, except: "org.apache.hadoop.mapred.FileOutputCommitter"},
		{names: "mapreduce.fileoutputcommitter.marksuccessfuljobs"},
		{names: "mapreduce.fileoutputcommitter.* mapreduce.outputcommitter.factory.* fs.s3a.committer.*", verdict: harmless,
			note: "Lifeboat commits by [its own rules](storage.md)."},
	}},
	{"Streaming", []rule{
		{names: "stream.map.input.field.separator stream.map.output.field.separator stream.reduce.input.field.separator " +
			"stream.reduce.output.field.separator stream.num.map.output.key.fields stream.num.reduce.output.key.fields " +
			"stream.map.input.ignoreKey"},
		{names: "stream.map.input stream.map.output stream.reduce.input stream.reduce.output",
			note: "For `text` and `keyonlytext`. `rawbytes` and `typedbytes` need Java."},
		{names: "stream.io.identifier.resolver.class", verdict: needsJava, except: "org.apache.hadoop.streaming.io.IdentifierResolver"},
		{names: "stream.non.zero.exit.is.failure stream.stderr.reporter.prefix stream.jobconf.truncate.limit"},
		{names: "mapreduce.partition.keycomparator.options mapreduce.partition.keypartitioner.options " +
			"mapreduce.map.output.key.field.separator num.key.fields.for.partition"},
		{names: "mapreduce.map.output.key.class mapreduce.map.output.value.class mapreduce.job.output.key.class " +
			"mapreduce.job.output.value.class",
			note: "A command's records are Text. An identity mapper over other types needs Java."},
		{names: "mapred.child.env mapreduce.map.env mapreduce.reduce.env mapreduce.map.env.* mapreduce.reduce.env.*",
			note: "Variables for commands, as on YARN."},
		{names: "aggregate.max.num.unique.values", verdict: needsJava},
		{names: "stream.joindelay.milli stream.minRecWrittenToEnableSkip_ stream.tmpdir", verdict: harmless},
	}},
	{"Builtins", []rule{
		{names: "mapreduce.terasort.num-rows mapreduce.terasort.num.partitions mapreduce.terasort.partitions.sample " +
			"mapreduce.terasort.simplepartitioner", note: "See [builtins](builtins.md)."},
		{names: "mapreduce.terasort.final.sync mapreduce.terasort.output.replication mapreduce.terasort.use.terascheduler",
			verdict: harmless},
	}},
	{"The cluster", []rule{
		{names: "fs.defaultFS fs.permissions.umask-mode dfs.* fs.s3a.* hadoop.security.authentication hadoop.rpc.protection",
			note: "As far as [storage](storage.md) lists them."},
		{names: "mapreduce.framework.name mapreduce.job.queuename mapreduce.job.priority mapreduce.job.tags " +
			"mapreduce.job.acl-* mapreduce.application.* mapreduce.jobhistory.* mapreduce.client.* yarn.*", verdict: harmless,
			note: "`--placement` decides where a job runs. On YARN, Hadoop's client reads these."},
		{names: "mapreduce.job.end-notification.*", verdict: harmless, note: "No notification is sent."},
		{names: "tmpjars mapreduce.job.classpath.* mapreduce.job.user.classpath.first io.serializations",
			verdict: harmless, note: "They matter only to a job that names a Java class."},
	}},
}
