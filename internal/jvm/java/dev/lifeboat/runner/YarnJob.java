package dev.lifeboat.runner;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.YARNRunner;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.TokenIdentifier;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;
import org.apache.hadoop.yarn.api.records.ApplicationId;

/** Submits a copy of a driver's job to YARN, and passes its progress back to the original. */
final class YarnJob {
  /** What the application's master, or the history server, says. */
  static final class Tasks {
    boolean complete;
    String failure;
  }

  /** A master adds up all its tasks' counters on each request, so only some polls ask. */
  private static final int POLLS_PER_COUNTERS = 5;

  private static final int MASTER_TIMEOUT_MILLIS = 30_000;
  private static final int EVENTS_PER_REQUEST = 1000;
  private static final String ADD_OPENS_PLACEHOLDER = "mapreduce.jvm.add-opens-as-default";
  private static final String ADD_OPENS = "-XX:+IgnoreUnrecognizedVMOptions --add-opens=java.base/java.lang=ALL-UNNAMED"
      + " --add-exports=java.base/sun.net.dns=ALL-UNNAMED --add-exports=java.base/sun.net.util=ALL-UNNAMED";

  final YarnCluster cluster;
  private final Submission original;
  private volatile Job copy;
  /** Set in place of copy when the application is an earlier attempt's. */
  private volatile JobID adopted;
  private boolean detached;

  // Go asks for progress one call at a time, and only those calls change these.
  private volatile YARNRunner master;
  private final Set<TaskID> mapsDone = new HashSet<>();
  private final Set<TaskID> reducesDone = new HashSet<>();
  private final Map<TaskID, TaskAttemptID> failedTries = new HashMap<>();
  private int polls;
  private int eventsRead;
  private TaskAttemptID lastFailed;
  private TaskAttemptID explained;
  private String failure;

  YarnJob(Submission original, int timeoutMillis) {
    this.original = original;
    cluster = new YarnCluster(original.clusterConf(""), timeoutMillis);
  }

  void submit(String output, List<String> tags, List<String> secrets, Map<String, String> settings) throws Exception {
    JobConf conf = original.clusterConf(output);
    settings.forEach(conf::set);
    spellOutAddOpens(conf);
    addAll(conf, MRJobConfig.JOB_TAGS, tags);
    // These take their values from this process's environment, which the nodes lack.
    for (String name : secrets) {
      if (conf.get(name) != null) {
        conf.set(name, conf.get(name));
      }
    }
    addAll(conf, MRJobConfig.MR_JOB_REDACTED_PROPERTIES, secrets);
    conf.setCredentials(withoutLocalTokens(conf.getCredentials()));
    Thread.currentThread().setContextClassLoader(conf.getClassLoader());
    Job job = PortableJob.of(conf);
    copy = job;
    try {
      job.submit();
    } finally {
      if (job.getCluster() != null) {
        job.getCluster().close();
      }
    }
  }

  /**
   * Since 3.4 the client leaves a placeholder in each container's command. An older NodeManager does
   * not replace it, and the container never starts. So the options go in by name, in a way that Java 8 ignores.
   */
  private static void spellOutAddOpens(JobConf conf) {
    if (!conf.getBoolean(ADD_OPENS_PLACEHOLDER, false)) {
      return;
    }
    conf.setBoolean(ADD_OPENS_PLACEHOLDER, false);
    appendAddOpens(conf, MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, MRJobConfig.DEFAULT_MR_AM_ADMIN_COMMAND_OPTS);
    appendAddOpens(conf, MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS);
    appendAddOpens(conf, MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS, MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS);
  }

  private static void appendAddOpens(JobConf conf, String property, String otherwise) {
    conf.set(property, conf.get(property, otherwise) + " " + ADD_OPENS);
  }

  private static void addAll(JobConf conf, String name, List<String> more) {
    Set<String> all = new LinkedHashSet<>(conf.getTrimmedStringCollection(name));
    if (all.addAll(more)) {
      conf.set(name, String.join(",", all));
    }
  }

  /**
   * Preparing a job for a local run fetches delegation tokens that only the user may renew, and a
   * driver that reuses its JobConf hands them to its next job. YARN rejects a job with a token that
   * it cannot renew. Without them, Hadoop's client fetches new ones.
   */
  private static Credentials withoutLocalTokens(Credentials all) throws IOException {
    Credentials kept = new Credentials(all);
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    for (Iterator<Token<? extends TokenIdentifier>> tokens = kept.getAllTokens().iterator(); tokens.hasNext(); ) {
      TokenIdentifier id = tokens.next().decodeIdentifier();
      if (id instanceof AbstractDelegationTokenIdentifier && ((AbstractDelegationTokenIdentifier) id).getRenewer().toString().equals(user)) {
        tokens.remove();
      }
    }
    return kept;
  }

  void adopt(String application) {
    adopted = TypeConverter.fromYarn(ApplicationId.fromString(application));
  }

  /** The job's id on YARN, which is known before submit returns. Null until then. */
  private JobID id() {
    return copy == null ? adopted : copy.getJobID();
  }

  /** Describes the cluster and the named application, or else the job's own. */
  YarnCluster.View look(String application) throws Exception {
    JobID id = id();
    ApplicationId own = id == null ? null : TypeConverter.toYarn(id).getAppId();
    return cluster.look(application == null ? own : ApplicationId.fromString(application));
  }

  Tasks progress() throws IOException, InterruptedException {
    if (master == null) {
      master = new YARNRunner(YarnCluster.impatient(original.clusterConf(""), MASTER_TIMEOUT_MILLIS));
    }
    JobID id = id();
    JobStatus status = master.getJobStatus(id);
    Counters counters = null;
    if (status.isJobComplete() || ++polls % POLLS_PER_COUNTERS == 0) {
      counters = master.getJobCounters(id);
    }
    // With nobody to ask, Hadoop's client makes up an empty set.
    if (counters != null && counters.countCounters() == 0) {
      counters = null;
    }
    readEvents(id);
    explainFailure(status.getFailureInfo());
    synchronized (this) {
      if (!detached) {
        original.progress(
            status.getMapProgress(),
            status.getReduceProgress(),
            mapsDone.size(),
            reducesDone.size(),
            counters);
      }
    }
    Tasks tasks = new Tasks();
    // A history server keeps no counters of a failed job.
    boolean causeKnown = status.getState() == JobStatus.State.FAILED && failure != null;
    tasks.complete = status.isJobComplete() && (counters != null || causeKnown);
    tasks.failure = failure;
    return tasks;
  }

  private void readEvents(JobID id) throws IOException, InterruptedException {
    TaskCompletionEvent[] events;
    do {
      events = master.getTaskCompletionEvents(id, eventsRead, EVENTS_PER_REQUEST);
      for (TaskCompletionEvent event : events) {
        TaskID task = event.getTaskAttemptId().getTaskID();
        TaskCompletionEvent.Status outcome = event.getStatus();
        if (outcome == TaskCompletionEvent.Status.SUCCEEDED) {
          (task.getTaskType() == TaskType.MAP ? mapsDone : reducesDone).add(task);
        } else if (outcome == TaskCompletionEvent.Status.FAILED
            || outcome == TaskCompletionEvent.Status.TIPFAILED) {
          lastFailed = event.getTaskAttemptId();
          failedTries.put(task, lastFailed);
        }
      }
      eventsRead += events.length;
    } while (events.length == EVENTS_PER_REQUEST);
  }

  /** One failure can cause others, so the task that the job's verdict names outranks later ones. */
  private void explainFailure(String verdict) throws IOException, InterruptedException {
    TaskAttemptID blamed = lastFailed;
    for (Map.Entry<TaskID, TaskAttemptID> failed : failedTries.entrySet()) {
      if (verdict.contains(failed.getKey().toString())) {
        blamed = failed.getValue();
      }
    }
    if (blamed != null && !blamed.equals(explained)) {
      failure = String.join("\n", master.getTaskDiagnostics(blamed));
      explained = blamed;
    }
  }

  void countersLost() {
    detach();
    original.countersLost();
  }

  /** Keeps a late answer from YARN out of the figures of a local run. */
  synchronized void detach() {
    detached = true;
  }

  /** Deletes the uploaded files, which a master that is killed leaves behind. */
  void discard() throws IOException {
    JobID id = id();
    if (id != null) {
      JobConf conf = original.clusterConf("");
      Path folder = new Path(MRApps.getStagingAreaDir(conf, UserGroupInformation.getCurrentUser().getShortUserName()), id.toString());
      folder.getFileSystem(conf).delete(folder, true);
    }
  }

  void close() throws IOException {
    cluster.close();
    if (master != null) {
      master.close();
    }
  }
}
