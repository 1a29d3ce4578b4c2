package dev.lifeboat.runner;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SkipBadRecords;
import org.apache.hadoop.mapreduce.TaskType;

/** What a job asks of its tasks' processes. Here tasks are threads, so only system properties can follow. */
final class TaskOptions implements AutoCloseable {
  private static final Pattern PROPERTY = Pattern.compile("(?:^|\\s)-D([^=\\s]+)=(?:\"([^\"]*)\"|'([^']*)'|(\\S*))");
  private static final Pattern VARIABLE = Pattern.compile("(?:^|,)\\s*(\\w+)=([^,]*)");
  /** A JVM reads these as it starts. */
  private static final Pattern READ_AT_START = Pattern.compile("file\\.encoding|user\\.(timezone|language|country)|java\\.library\\.path");
  /** These describe the cluster's nodes and not the job. */
  private static final Pattern OF_THE_NODE = Pattern.compile("HADOOP_.*|YARN_.*|JAVA_HOME|LD_LIBRARY_PATH|MALLOC_.*|java\\.io\\.tmpdir|java\\.net\\..*");

  private final Map<String, String> before = new HashMap<>();

  /** Sets the system properties of one kind of task until it is closed. */
  TaskOptions(JobConf conf, TaskType type) {
    properties(conf, type).forEach((name, value) -> {
      if (!READ_AT_START.matcher(name).matches()) {
        before.put(name, System.setProperty(name, value));
      }
    });
  }

  @Override
  public void close() {
    before.forEach((name, value) -> {
      if (value == null) {
        System.clearProperty(name);
      } else {
        System.setProperty(name, value);
      }
    });
  }

  /** Warns, by name, of each request that this process does not meet. */
  static void noteDifferences(JobConf conf, Channel channel) throws IOException {
    TreeSet<String> notes = new TreeSet<>();
    for (TaskType type : new TaskType[] {TaskType.MAP, TaskType.REDUCE}) {
      properties(conf, type).forEach((name, value) -> {
        if (READ_AT_START.matcher(name).matches() && !value.equalsIgnoreCase(System.getProperty(name))) {
          notes.add("tasks share one JVM, so their -D" + name + " has no effect: put it in lifeboat.java.opts");
        }
      });
      variables(conf, type).forEach((name, value) -> {
        if (!OF_THE_NODE.matcher(name).matches() && !value.equals(System.getenv(name))) {
          notes.add("tasks share one process, so they do not get their own " + name + ": set it in lifeboat's environment");
        }
      });
    }
    if (SkipBadRecords.getMapperMaxSkipRecords(conf) > 0 || SkipBadRecords.getReducerMaxSkipGroups(conf) > 0) {
      notes.add("the Java runner does not skip bad records: one that crashes a task fails the job");
    }
    for (String note : notes) {
      channel.note(note);
    }
  }

  private static Map<String, String> properties(JobConf conf, TaskType type) {
    Map<String, String> properties = new HashMap<>();
    Matcher option = PROPERTY.matcher(conf.get(prefix(type) + "java.opts", conf.get("mapred.child.java.opts", "")));
    while (option.find()) {
      for (int quoting = 2; quoting <= 4; quoting++) {
        if (option.group(quoting) != null && !OF_THE_NODE.matcher(option.group(1)).matches()) {
          properties.put(option.group(1), option.group(quoting));
        }
      }
    }
    return properties;
  }

  private static Map<String, String> variables(JobConf conf, TaskType type) {
    Map<String, String> variables = new HashMap<>(conf.getPropsWithPrefix(prefix(type) + "env."));
    Matcher variable = VARIABLE.matcher(conf.get(prefix(type) + "env", conf.get("mapred.child.env", "")));
    while (variable.find()) {
      variables.putIfAbsent(variable.group(1), variable.group(2));
    }
    return variables;
  }

  static String prefix(TaskType type) {
    return type == TaskType.MAP ? "mapreduce.map." : "mapreduce.reduce.";
  }
}
