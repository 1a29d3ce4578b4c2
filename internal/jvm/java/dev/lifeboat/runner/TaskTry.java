package dev.lifeboat.runner;

import dev.lifeboat.runner.shuffle.MergeInPlace;
import dev.lifeboat.runner.shuffle.Run;
import dev.lifeboat.runner.shuffle.SortingCollector;
import dev.lifeboat.runner.shuffle.TaskShuffle;
import java.io.File;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/** One try at a task, on a thread of its own, so that one which hangs can be left behind. */
final class TaskTry {
  private static final class Event {
    int id;
    String kind;
    int index;
    int attempt;
    int worker;
    String input;
    long records;
    int spills;
    String error;
  }

  final TaskType type;
  final int index;
  final int worker;

  private final LocalJob job;
  private final TaskAttemptID id;
  private final File folder;
  private final TaskShuffle shuffle;
  private final Umbilical umbilical = new Umbilical();
  private final Thread thread;
  private final Consumer<TaskTry> onEnd;
  private final Event event = new Event();
  private int pulse;
  private boolean ended;
  private Failure.Cause failure;
  private volatile Counters finalCounters;

  /** Calls {@code onEnd} exactly once. {@code input} is the output of every map, for a reduce. */
  TaskTry(LocalJob job, TaskType type, int index, int attempt, int worker, List<Run> input, Consumer<TaskTry> onEnd) {
    this.job = job;
    this.type = type;
    this.index = index;
    this.worker = worker;
    this.onEnd = onEnd;
    id = new TaskAttemptID(new TaskID(job.submission.jobId, type, index), attempt);
    folder = new File(job.plan.scratch, id.toString());
    shuffle = new TaskShuffle(new File(folder + ".runs"), type == TaskType.MAP ? job.plan.mapBufferBytes : job.plan.reduceBufferBytes, input);
    event.id = job.submission.id;
    event.kind = type.name().toLowerCase(Locale.ROOT);
    event.index = index;
    event.attempt = attempt;
    event.worker = worker;
    thread = Threads.forTask(toString(), this::run);
  }

  @Override
  public String toString() {
    return event.kind + " " + index + (event.input == null ? "" : " (" + event.input + ")");
  }

  void start() throws IOException {
    if (type == TaskType.MAP) {
      event.input = Splits.describe(job, index);
    }
    job.submission.session.channel.call("task.start", event);
    thread.start();
  }

  void reportEnd() throws IOException {
    if (failure() == null) {
      event.records = finalCounters.findCounter(type == TaskType.MAP ? TaskCounter.MAP_INPUT_RECORDS : TaskCounter.REDUCE_INPUT_RECORDS).getValue();
      event.spills = output().size();
    } else {
      event.error = failure().message;
    }
    job.submission.session.channel.call("task.end", event);
  }

  private void run() {
    Failure.Cause cause = null;
    try {
      runAsOwnUser();
    } catch (Throwable e) {
      cause = Failure.causeOf(e, "TaskFailed");
      if (failure() == null) {
        e.printStackTrace();
      }
    }
    FileUtil.fullyDelete(folder);
    if (cause != null || type == TaskType.REDUCE) {
      shuffle.discard();
    }
    end(cause);
  }

  /**
   * Hadoop shares file systems among all code that runs as one user object, and tasks often close
   * them. A Kerberos login is the exception: only the original is renewed.
   */
  private void runAsOwnUser() throws IOException, InterruptedException {
    UserGroupInformation submitter = job.submission.user;
    boolean shared = UserGroupInformation.isSecurityEnabled() || submitter.getRealUser() != null;
    UserGroupInformation user = shared ? submitter : UserGroupInformation.createRemoteUser(submitter.getUserName());
    if (!shared) {
      user.addCredentials(submitter.getCredentials());
      user.addCredentials(job.conf.getCredentials());
    }
    JobConf conf = new JobConf(job.conf);
    try {
      TaskLoader.enter(job.newTaskLoader(), conf);
      user.doAs((PrivilegedExceptionAction<Void>) () -> {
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

  private void runTask(JobConf conf) throws IOException, InterruptedException, ClassNotFoundException {
    conf.setCredentials(new Credentials(job.conf.getCredentials()));
    conf.set(MRConfig.LOCAL_DIR, folder.getPath());
    conf.set(MRJobConfig.JOB_LOCAL_DIR, folder.getPath());
    conf.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, SortingCollector.class.getName());
    conf.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, MergeInPlace.class.getName());
    conf.set(MRConfig.TASK_LOCAL_OUTPUT_CLASS, TaskShuffle.Files.class.getName());
    shuffle.bindToThread();

    Task task = HadoopTasks.create(job, id);
    task.localizeConfiguration(conf);
    task.setConf(conf);
    try {
      task.run(conf, umbilical.protocol());
      Counters counters = TaskCounters.ofFinished(umbilical.counters());
      if (type == TaskType.MAP) {
        counters.findCounter(FileInputFormatCounter.BYTES_READ).setValue(job.submission.splits[index].getInputDataLength());
      }
      finalCounters = counters;
    } catch (Throwable e) {
      Internals.stopReporting(task);
      HadoopTasks.abort(task, e);
      throw e;
    } finally {
      umbilical.forgetCounters();
      shuffle.close();
    }
  }

  private synchronized void end(Failure.Cause cause) {
    if (!ended) {
      ended = true;
      failure = cause;
      onEnd.accept(this);
    }
  }

  /** Fails the try now. Its thread may live on, but it can no longer commit. */
  void abandon(String reason, String message) {
    StackTraceElement[] frames = thread.getStackTrace();
    end(Failure.causeOf(new Failure(reason, message + Failure.origin(frames), null), null));
    umbilical.sever();
    thread.interrupt();
  }

  void join(long deadlineNanos) throws InterruptedException {
    TimeUnit.NANOSECONDS.timedJoin(thread, deadlineNanos - System.nanoTime());
  }

  synchronized Failure.Cause failure() {
    return failure;
  }

  List<Run> output() {
    return shuffle.output();
  }

  float progress() {
    return umbilical.progress();
  }

  long silentMillis() {
    if (pulse != shuffle.pulse()) {
      pulse = shuffle.pulse();
      umbilical.hear();
    }
    return umbilical.silentMillis();
  }

  void addCountersTo(Counters total) {
    Counters finished = finalCounters;
    total.incrAllCounters(finished == null ? TaskCounters.ofRunning(umbilical.counters()) : finished);
  }
}
