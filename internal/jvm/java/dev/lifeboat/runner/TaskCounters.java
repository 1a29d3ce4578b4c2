package dev.lifeboat.runner;

import dev.lifeboat.runner.fs.PlainLocalFileSystem;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.LifeboatCounters;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.FileSystemCounter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;

/**
 * Hadoop counts a task's bytes by watching the whole process, which here would charge each task with
 * other tasks' too. These copies count what the task's own thread read and wrote instead.
 */
final class TaskCounters {
  /** One counter as it crosses the channel. Each name has a form for code and a form for people. */
  static final class Count {
    String group;
    String groupTitle;
    String name;
    String title;
    long value;
  }

  private TaskCounters() {}

  /** Makes the counters that every task has. Hadoop reads their names anew for each class loader, so this comes before the task has its own. */
  static void addUsual(org.apache.hadoop.mapred.Counters counters, boolean isMap) {
    counters.getGroup(FileSystemCounter.class.getName()).getDisplayName();
    LifeboatCounters.countBytes(counters, FileOutputFormatCounter.BYTES_WRITTEN);
    if (isMap) {
      LifeboatCounters.countBytes(counters, FileInputFormatCounter.BYTES_READ);
      LifeboatCounters.countRecords(counters, TaskCounter.MAP_INPUT_RECORDS, TaskCounter.MAP_OUTPUT_RECORDS);
    } else {
      LifeboatCounters.countRecords(counters, TaskCounter.REDUCE_INPUT_GROUPS, TaskCounter.REDUCE_INPUT_RECORDS, TaskCounter.REDUCE_OUTPUT_RECORDS);
    }
  }

  static List<Count> toList(Counters counters) {
    List<Count> list = new ArrayList<>();
    counters.forEach(group -> group.forEach(counter -> {
      Count count = new Count();
      count.group = group.getName();
      count.groupTitle = group.getDisplayName();
      count.name = counter.getName();
      count.title = counter.getDisplayName();
      count.value = counter.getValue();
      list.add(count);
    }));
    return list;
  }

  static Counters toHadoop(List<Count> list) {
    Counters counters = new Counters();
    for (Count count : list) {
      CounterGroup group = counters.getGroup(count.group);
      group.setDisplayName(count.groupTitle);
      group.addCounter(count.name, count.title, count.value);
    }
    return counters;
  }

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

  /** Counts what any thread of this JVM has written through Hadoop's file systems. */
  @SuppressWarnings("deprecation") // The newer statistics have no common name for this count.
  static long bytesWrittenByAll() {
    return FileSystem.getAllStatistics().stream().mapToLong(FileSystem.Statistics::getBytesWritten).sum();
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
