package dev.lifeboat.runner;

/** One try at a task, as the lifeboat process orders it. Its counterpart is in messages.go. */
final class TaskOrder {
  /** Hadoop's name for the try, which holds the task's kind and number. */
  String id;
  /** An empty folder for the task's local files. */
  String folder;
  /** Where a map writes its batches, and a reduce those of its merge passes. */
  String batchFile;
  /** For a reduce, the file that lists the batches of every map. */
  String mapOutputFile;
  /** Where to keep a copy of the task's output files, or null if the job cannot resume. */
  String savedFiles;
  /** The heap that the task may fill with records. */
  long bufferBytes;
  /** True if the JVM runs other tasks too, from which this one is to be kept apart. */
  boolean isolate;
  /** The records or groups to leave out, each as a first and an end. Null if skipping is off. */
  long[][] skip;
  /** Set for a try that only looks for bad records. It writes there how far it has read. */
  String probeFile;
}
