package dev.lifeboat.runner;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapred.MROutputFiles;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.filecache.ClientDistributedCacheManager;

/** Runs a job on Hadoop's own LocalJobRunner, with isolated tasks and buffers that fit the heap. */
final class StockRunner {
  private static final long POLL_MILLIS = 100;
  /** Local jobs run one at a time. */
  private static volatile LocalJob running;

  /** Hadoop configures one of these on each task's thread, before any of the user's code. */
  public static final class TaskStart extends MROutputFiles {
    private static final ThreadLocal<Configuration> PREVIOUS = new ThreadLocal<>();

    @Override
    public void setConf(Configuration conf) {
      super.setConf(conf);
      if (PREVIOUS.get() != null) {
        TaskLoader.leave(PREVIOUS.get());
      }
      PREVIOUS.set(conf);
      TaskLoader.enter(running.newTaskLoader(), conf);
    }
  }

  private final LocalJob job;
  private final Submission submission;

  StockRunner(LocalJob job) {
    this.job = job;
    this.submission = job.submission;
  }

  void run() throws IOException, InterruptedException {
    // LocalJobRunner stays RUNNING for ever if it cannot make the committer.
    job.newCommitter();
    JobConf conf = job.conf;
    conf.set(MRConfig.TASK_LOCAL_OUTPUT_CLASS, TaskStart.class.getName());
    conf.setLong(MRJobConfig.IO_SORT_MB, Math.max(1, Math.min(conf.getInt(MRJobConfig.IO_SORT_MB, 100), job.plan.mapBufferBytes >> 20)));
    conf.setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, job.plan.reduceBufferBytes);
    ClientDistributedCacheManager.determineTimestampsAndCacheVisibilities(conf);
    try (OutputStream out = FileSystem.getLocal(conf).create(submission.jobFile())) {
      conf.writeXml(out);
    }
    running = job;
    LocalJobRunner runner = new LocalJobRunner((Configuration) conf);
    SystemProperties properties = new SystemProperties(submission.session.channel.call("local.stock", job.save(job.describe()), String[].class));
    try {
      await(runner, start(runner));
    } finally {
      properties.restore();
    }
    submission.input.check(false);
  }

  /** Submits from a task's thread, so that the runner's threads count as tasks' too. */
  private JobStatus start(LocalJobRunner runner) throws IOException, InterruptedException {
    FutureTask<JobStatus> start = new FutureTask<>(() -> runner.submitJob(submission.jobId, submission.folder.toString(), job.conf.getCredentials()));
    Threads.forTask("submitter of " + submission.jobId, start).start();
    try {
      return start.get();
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    }
  }

  private Counters counters(LocalJobRunner runner) {
    return TaskCounters.ofRunning(new org.apache.hadoop.mapred.Counters(runner.getJobCounters(submission.jobId)));
  }

  private void await(LocalJobRunner runner, JobStatus status) throws IOException, InterruptedException {
    // LocalJobRunner's own figures go backwards.
    float maps = 0;
    float reduces = 0;
    try {
      while (!status.isJobComplete()) {
        maps = Math.max(maps, status.getMapProgress());
        reduces = Math.max(reduces, status.getReduceProgress());
        submission.progress(maps, reduces, 0, 0, counters(runner));
        Thread.sleep(POLL_MILLIS);
      }
    } catch (InterruptedException e) {
      runner.killJob(submission.jobId);
      throw e;
    }
    if (status.getState() != JobStatus.State.SUCCEEDED) {
      throw new Failure("TaskFailed", "a task failed in Hadoop's LocalJobRunner, which has logged the exception", null);
    }
    submission.progress(1, 1, submission.splits.size(), job.conf.getNumReduceTasks(), counters(runner));
  }
}
