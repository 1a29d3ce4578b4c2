package dev.lifeboat.runner;

import java.lang.management.ManagementFactory;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Loads the classes that most tasks need. A worker does so while the driver is still preparing its job. */
final class WarmUp {
  private static final String[] HADOOP = {
    "fs.FileSystem", "fs.LocalFileSystem", "fs.FSDataInputStream", "fs.FSDataOutputStream", "fs.FileUtil", "fs.LocalDirAllocator",
    "io.Text", "io.LongWritable", "io.IntWritable", "io.serializer.SerializationFactory", "io.serializer.WritableSerialization",
    "util.LineReader", "util.Progress", "util.ReflectionUtils", "yarn.util.ProcfsBasedProcessTree", "yarn.util.ResourceCalculatorProcessTree",
    "mapred.JobConf", "mapred.MapTask", "mapred.ReduceTask", "mapred.Task$TaskReporter", "mapred.MapTaskStatus", "mapred.ReduceTaskStatus",
    "mapred.TaskAttemptID", "mapred.TaskAttemptContextImpl", "mapred.JobContextImpl", "mapred.FileOutputCommitter", "mapred.FileOutputFormat",
    "mapreduce.Mapper", "mapreduce.Reducer", "mapreduce.task.MapContextImpl", "mapreduce.task.ReduceContextImpl",
    "mapreduce.lib.map.WrappedMapper$Context", "mapreduce.lib.reduce.WrappedReducer$Context",
    "mapreduce.lib.input.TextInputFormat", "mapreduce.lib.input.LineRecordReader", "mapreduce.lib.input.FileSplit",
    "mapreduce.lib.output.TextOutputFormat", "mapreduce.lib.output.FileOutputCommitter",
  };
  private static final String[] RUNNER = {
    "TaskTry", "TaskLoader", "Leftovers", "JobFile", "shuffle.SortingCollector",
    "shuffle.RecordList", "shuffle.RecordGroups", "shuffle.PackedRecords", "shuffle.MergeInPlace", "shuffle.Merge",
  };

  private WarmUp() {}

  static void loadTaskClasses() {
    load("org.apache.hadoop.", HADOOP);
    load("dev.lifeboat.runner.", RUNNER);
    TaskCounters.toList(TaskCounters.ofRunning(oneCounter()));
    ManagementFactory.getGarbageCollectorMXBeans();
    new Umbilical(null).protocol(null, null);
  }

  private static Counters oneCounter() {
    Counters counters = new Counters();
    counters.findCounter(TaskCounter.MAP_INPUT_RECORDS);
    return counters;
  }

  private static void load(String prefix, String[] names) {
    for (String name : names) {
      try {
        Class.forName(prefix + name);
      } catch (ClassNotFoundException | LinkageError notInThisHadoop) {
        // A task that needs the class will report it.
      }
    }
  }
}
