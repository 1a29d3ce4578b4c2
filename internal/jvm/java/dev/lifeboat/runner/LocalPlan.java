package dev.lifeboat.runner;

import java.util.Map;

/** How the lifeboat process wants a job run on this machine. Its counterpart is in messages.go. */
final class LocalPlan {
  static final String MAP_WORKERS = "mapreduce.local.map.tasks.maximum";
  static final String REDUCE_WORKERS = "mapreduce.local.reduce.tasks.maximum";

  int id;
  /** An empty folder for this run's files. */
  String scratch;
  /** Properties that beat the job's own. */
  Map<String, String> settings;
  /** For the stock runner: the heap that one map may fill with its output, and that one reduce may fill with its input. */
  long mapBufferBytes;
  long reduceBufferBytes;
  boolean stockRunner;
  boolean isolateTasks;
}
