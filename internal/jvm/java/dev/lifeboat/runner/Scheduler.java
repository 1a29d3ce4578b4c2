package dev.lifeboat.runner;

import dev.lifeboat.runner.shuffle.Run;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * Runs a job's maps and then its reduces, as an ApplicationMaster would: a failed or silent task is
 * tried again, and the first to use up its tries ends the job. All of its state belongs to the one
 * thread that calls {@link #run}. Tries report back through a queue.
 */
final class Scheduler {
  private static final long REPORT_MILLIS = 250;
  private static final long STOP_MILLIS = 2000;

  private final LocalJob job;
  private final JobConf conf;
  private final long timeoutMillis;
  private final BlockingQueue<TaskTry> ended = new LinkedBlockingQueue<>();
  private final List<TaskTry> running = new ArrayList<>();
  /** By map, so that a key's values reach the reducer in the order of the splits. */
  private final Map<Integer, List<Run>> mapOutput = new TreeMap<>();
  private final Counters counters = new Counters();
  private final Phase maps;
  private final Phase reduces;
  private long nextReportNanos = System.nanoTime();

  /** The tasks of one kind. */
  private final class Phase {
    final TaskType type;
    final int tasks;
    final int workers;
    final int maxTries;
    final int maxFailedPercent;
    final Deque<Integer> waiting = new ArrayDeque<>();
    final int[] tries;
    int done;
    int failed;
    float progress;

    Phase(TaskType type, int tasks, String workersProperty) {
      this.type = type;
      this.tasks = tasks;
      workers = conf.getInt(workersProperty, 1);
      maxTries = conf.getInt(TaskOptions.prefix(type) + "maxattempts", 4);
      maxFailedPercent = conf.getInt(TaskOptions.prefix(type) + "failures.maxpercent", 0);
      tries = new int[tasks];
      for (int i = 0; i < tasks; i++) {
        waiting.add(i);
      }
    }

    /** Never goes back, though a failed try's share is lost. */
    float progress() {
      float sum = done;
      for (TaskTry task : running) {
        sum += task.type == type ? task.progress() : 0;
      }
      progress = tasks == 0 ? 0 : Math.max(progress, sum / tasks);
      return progress;
    }

    void count(JobCounter ofMaps, JobCounter ofReduces) {
      counters.findCounter(type == TaskType.MAP ? ofMaps : ofReduces).increment(1);
    }
  }

  Scheduler(LocalJob job) {
    this.job = job;
    conf = job.conf;
    timeoutMillis = conf.getLong(MRJobConfig.TASK_TIMEOUT, TimeUnit.MINUTES.toMillis(10));
    conf.setLong(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, timeoutMillis > 0 ? Math.min(REPORT_MILLIS, timeoutMillis / 10 + 1) : REPORT_MILLIS);
    maps = new Phase(TaskType.MAP, job.submission.splits.length, LocalPlan.MAP_WORKERS);
    reduces = new Phase(TaskType.REDUCE, conf.getNumReduceTasks(), LocalPlan.REDUCE_WORKERS);
  }

  void run() throws IOException, InterruptedException {
    OutputCommitter committer = job.newCommitter();
    // The old API's context is also one of the new API's, and its committers cast to it.
    JobContext context = new JobContextImpl(conf, job.submission.jobId);
    try {
      committer.setupJob(context);
      runPhase(maps, null);
      List<Run> runs = new ArrayList<>();
      mapOutput.values().forEach(runs::addAll);
      runPhase(reduces, runs);
      report();
      committer.commitJob(context);
    } catch (Throwable e) {
      try {
        stopTasks();
        committer.abortJob(context, JobStatus.State.FAILED);
        report();
      } catch (IOException | RuntimeException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  private void runPhase(Phase phase, List<Run> input) throws IOException, InterruptedException {
    TaskOptions options = new TaskOptions(conf, phase.type);
    try {
      while (phase.done < phase.tasks) {
        while (running.size() < phase.workers && !phase.waiting.isEmpty()) {
          int index = phase.waiting.remove();
          TaskTry task = new TaskTry(job, phase.type, index, phase.tries[index]++, idleWorker(), input, ended::add);
          running.add(task);
          phase.count(JobCounter.TOTAL_LAUNCHED_MAPS, JobCounter.TOTAL_LAUNCHED_REDUCES);
          task.start();
        }
        TaskTry task = ended.poll(REPORT_MILLIS, TimeUnit.MILLISECONDS);
        if (task != null) {
          settle(phase, task);
        }
        if (System.nanoTime() - nextReportNanos >= 0) {
          abandonSilentTasks();
          report();
        }
      }
    } finally {
      options.close();
    }
  }

  private int idleWorker() {
    boolean[] busy = new boolean[running.size() + 1];
    for (TaskTry task : running) {
      if (task.worker < busy.length) {
        busy[task.worker] = true;
      }
    }
    int worker = 0;
    while (busy[worker]) {
      worker++;
    }
    return worker;
  }

  private void settle(Phase phase, TaskTry task) throws IOException {
    running.remove(task);
    task.reportEnd();
    Failure.Cause failure = task.failure();
    if (failure == null) {
      task.addCountersTo(counters);
      if (phase == maps) {
        mapOutput.put(task.index, task.output());
      }
      phase.done++;
      return;
    }
    phase.count(JobCounter.NUM_FAILED_MAPS, JobCounter.NUM_FAILED_REDUCES);
    int tries = phase.tries[task.index];
    String message = task + " failed " + (tries == 1 ? "once" : tries + " times") + ": " + failure.message;
    if (tries < phase.maxTries) {
      phase.waiting.addFirst(task.index);
    } else if (++phase.failed * 100L <= (long) phase.maxFailedPercent * phase.tasks) {
      job.submission.session.channel.note(message + "; " + TaskOptions.prefix(phase.type) + "failures.maxpercent lets the job go on without it");
      phase.done++;
    } else {
      throw new Failure(failure.reason, message, null);
    }
  }

  private void abandonSilentTasks() {
    for (TaskTry task : running) {
      if (timeoutMillis > 0 && task.silentMillis() > timeoutMillis) {
        task.abandon("TaskTimedOut", "no progress for " + timeoutMillis + " ms (" + MRJobConfig.TASK_TIMEOUT + ")");
      }
    }
  }

  /** Waits a little, so that tasks do not write into a folder that is being removed. */
  private void stopTasks() throws IOException, InterruptedException {
    for (TaskTry task : running) {
      task.abandon("Interrupted", "the job has ended");
    }
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(STOP_MILLIS);
    for (TaskTry task : running) {
      task.join(deadline);
      task.reportEnd();
    }
    running.clear();
  }

  private void report() throws IOException {
    nextReportNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(REPORT_MILLIS);
    Counters all = new Counters();
    all.incrAllCounters(counters);
    for (TaskTry task : running) {
      task.addCountersTo(all);
    }
    job.submission.progress(maps.progress(), reduces.progress(), maps.done, reduces.done, all);
  }
}
