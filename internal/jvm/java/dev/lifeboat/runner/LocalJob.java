package dev.lifeboat.runner;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;

/** One run of a job on this machine: its files, its classes, and the choice of a runner. */
final class LocalJob {
  final Submission submission;
  final LocalPlan plan;
  final JobConf conf;
  private final List<URL> classPath = new ArrayList<>();

  LocalJob(Submission submission, LocalPlan plan, JobConf conf) {
    this.submission = submission;
    this.plan = plan;
    this.conf = conf;
  }

  void run() throws IOException, InterruptedException {
    Session session = submission.session;
    classPath.addAll(session.application.classPath);
    File jar = new File(conf.get(MRJobConfig.JAR, ""));
    if (jar.isFile() && !jar.equals(new File(session.launch.jar))) {
      classPath.addAll(Application.classPathOf(jar, new File(plan.scratch)));
    }
    classPath.addAll(DistributedCache.localize(this));
    // The committer, and tasks that are not isolated, see the driver's classes and the job's libraries.
    conf.setClassLoader(new URLClassLoader(classPath.toArray(new URL[0]), conf.getClassLoader()));
    Thread.currentThread().setContextClassLoader(conf.getClassLoader());
    conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    conf.set(MRConfig.LOCAL_DIR, new File(plan.scratch, "local").getPath());
    TaskOptions.noteDifferences(conf, session.channel);

    String obstacle = plan.stockRunner ? null : Internals.obstacle(conf);
    if (obstacle != null) {
      session.channel.note(obstacle + ", so Hadoop's stock LocalJobRunner runs the tasks, without retries or timeouts");
    }
    if (plan.stockRunner || obstacle != null) {
      new StockRunner(this).run();
    } else {
      new Scheduler(this).run();
    }
  }

  /** Returns the loader for one try at a task. */
  ClassLoader newTaskLoader() {
    return plan.isolateTasks ? new TaskLoader(classPath) : conf.getClassLoader();
  }

  OutputCommitter newCommitter() throws IOException, InterruptedException {
    try {
      if (!writesWithNewApi(conf)) {
        return conf.getOutputCommitter();
      }
      TaskAttemptContext context = new TaskAttemptContextImpl(conf, new TaskAttemptID(new TaskID(submission.jobId, TaskType.MAP, 0), 0));
      return ReflectionUtils.newInstance(context.getOutputFormatClass(), conf).getOutputCommitter(context);
    } catch (IOException | ClassNotFoundException | RuntimeException e) {
      Failure.Cause cause = Failure.causeOf(e, "DriverFailed");
      throw new Failure(cause.reason, "the job's output committer cannot be made: " + cause.message, e);
    }
  }

  static boolean writesWithNewApi(JobConf conf) {
    return conf.getNumReduceTasks() == 0 ? conf.getUseNewMapper() : conf.getUseNewReducer();
  }
}
