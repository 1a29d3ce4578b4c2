package dev.lifeboat.runner;

import dev.lifeboat.runner.fs.PlainLocalFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.FileSystemCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;

/**
 * Hadoop counts a task's bytes by watching the whole process, which here charges each task with its
 * neighbours' too. These copies count what the task's own thread read and wrote instead.
 */
final class TaskCounters {
  private TaskCounters() {}

  static Counters ofRunning(org.apache.hadoop.mapred.Counters reported) {
    Counters counters = new Counters();
    reported.forEach(group -> {
      if (!group.getName().equals(FileSystemCounter.class.getName())) {
        CounterGroup copy = counters.addGroup(group.getName(), group.getDisplayName());
        group.forEach(counter -> copy.addCounter(counter.getName(), counter.getDisplayName(), counter.getValue()));
      }
    });
    return counters;
  }

  /** Must be called on the task's thread. */
  @SuppressWarnings("deprecation") // Only the old statistics are kept for each thread.
  static Counters ofFinished(org.apache.hadoop.mapred.Counters reported) {
    Counters counters = ofRunning(reported);
    long written = 0;
    for (FileSystem.Statistics statistics : FileSystem.getAllStatistics()) {
      FileSystem.Statistics.StatisticsData own = statistics.getThreadStatistics();
      if (own.getBytesRead() + own.getBytesWritten() > 0) {
        String scheme = statistics.getScheme().equals(PlainLocalFileSystem.STATISTICS_SCHEME) ? "file" : statistics.getScheme();
        counters.findCounter(scheme, FileSystemCounter.BYTES_READ).increment(own.getBytesRead());
        counters.findCounter(scheme, FileSystemCounter.BYTES_WRITTEN).increment(own.getBytesWritten());
        written += own.getBytesWritten();
      }
    }
    counters.findCounter(FileOutputFormatCounter.BYTES_WRITTEN).setValue(written);
    return counters;
  }
}
