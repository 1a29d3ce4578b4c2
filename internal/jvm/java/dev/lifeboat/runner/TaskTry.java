package dev.lifeboat.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.lifeboat.runner.shuffle.MergeInPlace;
import dev.lifeboat.runner.shuffle.Batch;
import dev.lifeboat.runner.shuffle.SortingCollector;
import dev.lifeboat.runner.shuffle.TaskShuffle;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LifeboatTasks;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.split.JobSplit.TaskSplitIndex;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/** One try at a task. It has a new thread, so that its thread-local state ends with it. */
final class TaskTry {
  private static final long STOP_MILLIS = 2000;

  /** How a running try is doing. The counterparts of these three classes are in messages.go. */
  static final class Status {
    /** Changes whenever the try shows a sign of life. */
    long pulse;
    float progress;
    long records;
    List<TaskCounters.Count> counters;
    /** What the try is doing, as the end of a message. Set only when the pulse has not changed. */
    String where;
    boolean waitsForAStore;
  }

  static final class Result {
    /** Null if the try succeeded. */
    TaskFailure failure;
    long records;
    List<TaskCounters.Count> counters;
    /** Where the index of each batch of a map is in its file. */
    long[] batches;
    /** True if all that the try wrote is in those runs, or in the copy of its files. */
    boolean mayResume;
    /** What the try left in the JVM that cannot be undone, or null. */
    String leftover;
  }

  private static final class MapOutput {
    String file;
    long[] batches;
  }

  private final TaskHost host;
  private final TaskOrder order;
  private final TaskAttemptID id;
  private final boolean isMap;
  private final TaskShuffle shuffle;
  private final Skipping skipping;
  private final Umbilical umbilical;
  /** Null for a reduce. */
  private final Splits.Split split;
  private final Task task;
  private final StderrTail stderr = new StderrTail();
  private final Result result = new Result();
  private volatile Thread thread;
  private volatile long lastPulse;
  private long savedBytes = -1;

  TaskTry(TaskHost host, TaskOrder order) throws IOException {
    this.host = host;
    this.order = order;
    id = TaskAttemptID.forName(order.id);
    isMap = id.getTaskType() == TaskType.MAP;
    shuffle = new TaskShuffle(new File(order.batchFile), order.bufferBytes, isMap ? null : readMapOutput());
    skipping = new Skipping(order);
    umbilical = new Umbilical(skipping);
    split = isMap ? host.job.splits.get(id.getTaskID().getId()) : null;
    task = LifeboatTasks.create(host.job.jobXml(), id, isMap ? new TaskSplitIndex(split.location, split.offset) : null,
        host.job.splits.size(), !skipping.isProbe(), umbilical::hear);
    TaskCounters.addUsual(LifeboatTasks.countersOf(task), isMap);
  }

  private List<Batch> readMapOutput() throws IOException {
    List<Batch> batches = new ArrayList<>();
    try (Reader in = Files.newBufferedReader(new File(order.mapOutputFile).toPath(), UTF_8)) {
      for (MapOutput map : new Gson().fromJson(in, MapOutput[].class)) {
        for (int i = 0; map.batches != null && i < map.batches.length; i++) {
          batches.add(new Batch(new File(map.file), map.batches[i]));
        }
      }
    }
    return batches;
  }

  /** Waits for the try. An interrupt abandons it: its thread may live on, but can no longer commit. */
  Result run() throws IOException, InterruptedException {
    TaskLoader copies = order.isolate ? new TaskLoader(host.classes) : null;
    Leftovers leftovers = order.isolate ? new Leftovers(copies) : null;
    long writtenBefore = TaskCounters.bytesWrittenByAll();
    Thread started = Threads.forTask("the task", () -> {
      stderr.watchThisThread();
      if (leftovers != null) {
        leftovers.watchThisThread();
      }
      runAndCatch(copies == null ? host.classes.loader : copies);
    });
    thread = started;
    try {
      started.start();
      started.join();
    } catch (InterruptedException e) {
      umbilical.sever();
      started.interrupt();
      started.join(STOP_MILLIS);
      throw e;
    } finally {
      skipping.close();
    }
    if (result.failure != null && host.isStreaming()) {
      stderr.drain();
      result.failure.message += stderr.describe();
    }
    long written = TaskCounters.bytesWrittenByAll() - writtenBefore;
    result.mayResume = order.savedFiles == null ? written == 0 && !umbilical.askedToCommit() : written == savedBytes;
    result.leftover = leftovers == null ? null : leftovers.clear();
    return result;
  }

  private void runAndCatch(ClassLoader loader) {
    try {
      runAsOwnUser(loader);
      recordSuccess();
    } catch (Throwable e) {
      // A probe that gets as far as committing has met no bad record.
      result.failure = skipping.isProbe() && umbilical.askedToCommit() ? null : new TaskFailure(e);
    }
  }

  /**
   * Hadoop shares file systems among all code that runs as one user object, and tasks often close
   * them. A Kerberos login is the exception: only the original is renewed.
   */
  private void runAsOwnUser(ClassLoader loader) throws IOException, InterruptedException {
    boolean shared = host.user.hasKerberosCredentials() || host.user.getRealUser() != null;
    UserGroupInformation user = shared ? host.user : UserGroupInformation.createRemoteUser(host.user.getUserName());
    if (!shared) {
      user.addCredentials(host.user.getCredentials());
      user.addCredentials(host.conf.getCredentials());
    }
    JobConf conf = new JobConf(host.conf);
    try {
      TaskLoader.enter(loader, conf);
      user.doAs((PrivilegedExceptionAction<Void>) () -> {
        configure(conf);
        runTask(conf);
        return null;
      });
    } finally {
      if (!shared) {
        FileSystem.closeAllForUGI(user);
      }
      TaskLoader.leave(conf);
    }
  }

  private void configure(JobConf conf) throws IOException {
    conf.setCredentials(new Credentials(host.conf.getCredentials()));
    conf.set(MRConfig.LOCAL_DIR, order.folder);
    conf.set(MRJobConfig.JOB_LOCAL_DIR, order.folder);
    conf.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, SortingCollector.class.getName());
    conf.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, MergeInPlace.class.getName());
    conf.set(MRConfig.TASK_LOCAL_OUTPUT_CLASS, TaskShuffle.Files.class.getName());
    // Relative paths start where the driver's did. The default file system may be down, so it is opened only if that is not the home folder.
    String working = conf.get(MRJobConfig.WORKING_DIR, "file:");
    if (!working.startsWith("file:") && !working.endsWith("/user/" + host.user.getShortUserName())) {
      new Path(working).getFileSystem(conf).setWorkingDirectory(new Path(working));
    }
  }

  private void runTask(JobConf conf) throws IOException, InterruptedException, ClassNotFoundException {
    shuffle.bindToThread();
    skipping.applyTo(task);
    task.localizeConfiguration(conf);
    task.setConf(conf);
    try {
      // A task that is done spells out its counters for the log. Under its own loader, Java would search every jar for their names again.
      task.run(conf, umbilical.protocol(this::saveFiles, () -> Thread.currentThread().setContextClassLoader(host.classes.loader)));
      Thread.currentThread().setContextClassLoader(conf.getClassLoader());
    } catch (Throwable e) {
      abort(e);
      throw e;
    } finally {
      result.records = recordsRead();
      shuffle.close();
    }
  }

  /** Must be called on the task's thread. */
  private void recordSuccess() {
    Counters counters = TaskCounters.ofFinished(LifeboatTasks.countersOf(task));
    if (isMap) {
      counters.findCounter(FileInputFormatCounter.BYTES_READ).setValue(split.inputBytes);
    }
    result.counters = TaskCounters.toList(counters);
    result.batches = shuffle.output().stream().mapToLong(batch -> batch.indexOffset).toArray();
  }

  /** Discards what a failed task wrote. */
  private void abort(Throwable failure) {
    try {
      if (LifeboatTasks.committerOf(task) != null) {
        LifeboatTasks.committerOf(task).abortTask(LifeboatTasks.contextOf(task));
      }
    } catch (IOException | RuntimeException e) {
      failure.addSuppressed(e);
    }
  }

  private void saveFiles() {
    try {
      if (order.savedFiles != null) {
        savedBytes = TaskFiles.save(LifeboatTasks.committerOf(task), LifeboatTasks.contextOf(task), order.savedFiles, umbilical::hear);
      }
    } catch (IOException e) {
      // Hadoop would take an IOException for a lost connection, and end the JVM.
      throw new UncheckedIOException(new Failure(Failure.causeOf(e, Failure.UNKNOWN).reason, "cannot save a checkpoint: " + e, e));
    }
  }

  private long recordsRead() {
    return LifeboatTasks.countersOf(task).getCounter(isMap ? TaskCounter.MAP_INPUT_RECORDS : TaskCounter.REDUCE_INPUT_RECORDS);
  }

  Status status() {
    Status status = new Status();
    // Loading classes counts too, or a new JVM on a busy machine could time out before the task had begun.
    status.pulse = umbilical.reports() + ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
    status.progress = task.getProgress().get();
    status.records = recordsRead();
    status.counters = TaskCounters.toList(TaskCounters.ofRunning(LifeboatTasks.countersOf(task)));
    if (status.pulse == lastPulse && thread != null) {
      StackTraceElement[] frames = thread.getStackTrace();
      status.where = Failure.origin(frames) + stderr.describe();
      status.waitsForAStore = TaskFailure.isInAStore(frames)
          || host.isStreaming() && Threads.ofTasks().stream().anyMatch(TaskTry::copiesToAStore);
    }
    lastPulse = status.pulse;
    return status;
  }

  /** Streaming writes a command's output on a thread of its own. */
  private static boolean copiesToAStore(Thread thread) {
    return thread.getClass().getName().endsWith("$MROutputThread") && TaskFailure.isInAStore(thread.getStackTrace());
  }
}
