package dev.lifeboat.runner;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * The driver's part in a job that runs on this machine. Like an ApplicationMaster, it fetches the job's
 * files and runs its output committer. The lifeboat process schedules the tasks.
 */
final class LocalJob {
  /** A driver that holds more heap than this is worth collecting, to make room for workers. */
  private static final long IDLE_HEAP_BYTES = 48 << 20;

  /** Asks the lifeboat process to run the tasks. */
  private static final class Schedule {
    int id;
    String jobFile;
    long driverHeapBytes;
  }

  private static final class Progress {
    float maps;
    float reduces;
    int mapsDone;
    int reducesDone;
    List<TaskCounters.Count> counters;
  }

  final Submission submission;
  final LocalPlan plan;
  final JobConf conf;
  private final Channel channel;
  private final List<URL> classPath = new ArrayList<>();
  private ClassSources jobClasses;
  private volatile SystemProperties taskProperties = new SystemProperties(null);

  LocalJob(Submission submission, LocalPlan plan, JobConf conf) {
    this.submission = submission;
    this.plan = plan;
    this.conf = conf;
    channel = submission.session.channel;
  }

  void run() throws IOException, InterruptedException {
    Session session = submission.session;
    classPath.addAll(session.application.classPath);
    File jar = new File(conf.get(MRJobConfig.JAR, ""));
    if (jar.isFile() && !jar.equals(new File(session.launch.jar))) {
      classPath.addAll(Application.classPathOf(jar, new File(plan.scratch)));
    }
    classPath.addAll(DistributedCache.localize(this));
    URL[] urls = classPath.toArray(new URL[0]);
    // The committer, and tasks that are not isolated, see the driver's classes and the job's libraries.
    conf.setClassLoader(new URLClassLoader(urls, conf.getClassLoader()));
    Thread.currentThread().setContextClassLoader(conf.getClassLoader());
    jobClasses = new ClassSources(JobClasses.loader(urls, conf));
    conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    conf.set(MRConfig.LOCAL_DIR, new File(plan.scratch, "local").getPath());

    String obstacle = plan.stockRunner ? null : Internals.obstacle(conf);
    if (obstacle != null) {
      channel.note(obstacle + ", so Hadoop's stock LocalJobRunner runs the tasks, without retries or timeouts");
    }
    if (plan.stockRunner || obstacle != null) {
      new StockRunner(this).run();
    } else {
      runUnderCommitter();
    }
  }

  private void runUnderCommitter() throws IOException, InterruptedException {
    OutputCommitter committer = newCommitter();
    // The old API's context is also one of the new API's, and its committers cast to it.
    JobContext context = new JobContextImpl(conf, submission.jobId);
    try {
      committer.setupJob(context);
      runTasks(committer);
      committer.commitJob(context);
    } catch (Throwable e) {
      Thread.interrupted(); // A job that was stopped must still be able to clean up.
      try {
        committer.abortJob(context, JobStatus.State.FAILED);
      } catch (IOException | RuntimeException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  private void runTasks(OutputCommitter committer) throws IOException {
    JobFile job = describe();
    job.splits.addAll(submission.splits);
    job.inputVersion = submission.input.version();

    new TaskHost(job, conf, plan.isolateTasks ? jobClasses.loader : conf.getClassLoader(), submission.user).serve(channel);
    handle("local.properties", String[].class, assignments -> {
      taskProperties.restore();
      taskProperties = new SystemProperties(assignments);
    });
    handle("local.checkInput", Boolean.class, submission.input::check);
    handle("local.abortTask", String.class, id -> committer.abortTask(new TaskAttemptContextImpl(conf, TaskAttemptID.forName(id))));
    handle("local.restoreTask", TaskOrder.class,
        order -> TaskFiles.restore(committer, new TaskAttemptContextImpl(conf, TaskAttemptID.forName(order.id)), order.savedFiles));
    handle("local.progress", Progress.class,
        p -> submission.progress(p.maps, p.reduces, p.mapsDone, p.reducesDone, TaskCounters.toHadoop(p.counters)));

    Schedule schedule = new Schedule();
    schedule.id = submission.id;
    schedule.jobFile = save(job);
    if (Runtime.getRuntime().totalMemory() > IDLE_HEAP_BYTES) {
      System.gc();
    }
    schedule.driverHeapBytes = Runtime.getRuntime().totalMemory();
    try {
      channel.call("local.schedule", schedule);
    } finally {
      taskProperties.restore();
    }
  }

  JobFile describe() throws IOException {
    JobFile job = new JobFile();
    job.jobId = submission.jobId.toString();
    job.user = submission.user.getUserName();
    job.setConf(conf, submission.user.getCredentials());
    for (URL entry : classPath) {
      job.classPath.add(URI.create(entry.toString()).getPath());
    }
    job.cache = DistributedCache.folderOf(plan).getPath();
    job.submitFolder = submission.folder.toUri().getPath();
    job.replacesHadoopClasses = JobClasses.replaceHadoops(job.classPath, conf);
    return job;
  }

  String save(JobFile job) throws IOException {
    File file = new File(plan.scratch, "job.json");
    job.write(file);
    return file.getPath();
  }

  private interface Action<T> {
    void run(T request) throws IOException;
  }

  /** Answers a call as the job's user. Local jobs run one at a time, so the latest job's handlers are the right ones. */
  private <T> void handle(String method, Class<T> type, Action<T> action) {
    channel.handle(method, type, request -> submission.user.doAs((PrivilegedExceptionAction<Void>) () -> {
      Thread.currentThread().setContextClassLoader(conf.getClassLoader());
      action.run(request);
      return null;
    }));
  }

  /** Returns the loader for one task of the stock runner. */
  ClassLoader newTaskLoader() {
    return plan.isolateTasks ? new TaskLoader(jobClasses) : conf.getClassLoader();
  }

  OutputCommitter newCommitter() throws IOException, InterruptedException {
    try {
      if (!writesWithNewApi(conf)) {
        return conf.getOutputCommitter();
      }
      TaskAttemptID first = new TaskAttemptID(submission.jobId.getJtIdentifier(), submission.jobId.getId(), TaskType.MAP, 0, 0);
      TaskAttemptContext context = new org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl(conf, first);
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
