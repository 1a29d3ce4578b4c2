package dev.lifeboat.runner;

import java.io.File;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.ipc.ProtocolSignature;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.ClusterMetrics;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.QueueAclsInfo;
import org.apache.hadoop.mapreduce.QueueInfo;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskTrackerInfo;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.security.token.delegation.DelegationTokenIdentifier;
import org.apache.hadoop.mapreduce.v2.LogParams;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authorize.AccessControlList;
import org.apache.hadoop.security.token.Token;

/**
 * The cluster as a driver sees it. Job.submit makes one of these with the job's live configuration
 * and calls, in this order: getSystemDir, then the output format's checks, getNewJobID, then the
 * input format's splitting, and submitJob.
 */
final class Protocol implements ClientProtocol {
  private final Session session;
  private final Configuration conf;
  private Submission submitting;

  Protocol(Session session, Configuration conf) {
    this.session = session;
    this.conf = conf;
  }

  @Override
  public String getSystemDir() throws IOException {
    if (calledBy("submit")) {
      submitting = new Submission(session, (JobConf) conf);
    }
    return scratch("system");
  }

  @Override
  public JobID getNewJobID() throws IOException {
    if (submitting == null) {
      throw new Failure("Unsupported", "the driver submits a job without Job.submit, so its output cannot be fenced", null);
    }
    return submitting.outputChecked();
  }

  @Override
  public JobStatus submitJob(JobID id, String folder, Credentials credentials) throws IOException {
    submitting.start(new Path(folder), credentials);
    return submitting.status();
  }

  private static boolean calledBy(String methodOfJob) {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getClassName().equals(Job.class.getName()) && frame.getMethodName().equals(methodOfJob)) {
        return true;
      }
    }
    return false;
  }

  /**
   * A driver that asks, as DistCp does, keeps files there for its tasks, which YARN's nodes must be able
   * to read. A local folder is always new: Hadoop checks the owner of an old one, and the uid may have no name.
   */
  @Override
  public String getStagingAreaDir() throws IOException {
    if (session.launch.mayUseYarn && !calledBy("submit") && !"file".equals(FileSystem.getDefaultUri(conf).getScheme())) {
      Path shared = MRApps.getStagingAreaDir(conf, UserGroupInformation.getCurrentUser().getShortUserName());
      return shared.getFileSystem(conf).makeQualified(shared).toString();
    }
    return scratch("submit-" + UUID.randomUUID());
  }

  private String scratch(String name) {
    return "file:" + new File(session.launch.scratch, name);
  }

  @Override
  public JobStatus getJobStatus(JobID id) throws InterruptedException {
    Submission job = Submission.byJobId(id);
    if (job != null && (calledBy("monitorAndPrintJob") || calledBy("waitForCompletion"))) {
      job.awaitEndBriefly();
    }
    return job == null ? null : job.status();
  }

  @Override
  public JobStatus[] getAllJobs() {
    return Submission.started().stream().map(Submission::status).toArray(JobStatus[]::new);
  }

  @Override
  public Counters getJobCounters(JobID id) throws IOException {
    Submission job = Submission.byJobId(id);
    if (!calledBy("monitorAndPrintJob")) {
      session.channel.call("job.counters", job.id);
    }
    return job.counters();
  }

  @Override
  public void killJob(JobID id) throws IOException {
    Submission.byJobId(id).kill();
  }

  /** Some drivers derive their number of reducers from these, so they are local mode's and never vary. */
  @Override
  public ClusterMetrics getClusterMetrics() {
    return new ClusterMetrics(0, 0, 0, 0, 0, 0, 1, 1, Submission.started().size(), 1, 0, 0);
  }

  @Override
  public String getFilesystemName() {
    return "file:///";
  }

  @Override
  public Cluster.JobTrackerStatus getJobTrackerStatus() {
    return Cluster.JobTrackerStatus.RUNNING;
  }

  @Override
  public AccessControlList getQueueAdmins(String queue) {
    return new AccessControlList(" ");
  }

  @Override
  public long getProtocolVersion(String protocol, long clientVersion) {
    return versionID;
  }

  @Override
  public ProtocolSignature getProtocolSignature(String protocol, long clientVersion, int methodsHash) {
    return new ProtocolSignature(versionID, null);
  }

  // One machine has no queues, trackers, tokens or history to tell of.

  @Override
  public void setJobPriority(JobID id, String priority) {}

  @Override
  public boolean killTask(TaskAttemptID id, boolean shouldFail) {
    return false;
  }

  @Override
  public TaskReport[] getTaskReports(JobID id, TaskType type) {
    return new TaskReport[0];
  }

  @Override
  public TaskCompletionEvent[] getTaskCompletionEvents(JobID id, int from, int max) {
    return new TaskCompletionEvent[0];
  }

  @Override
  public String[] getTaskDiagnostics(TaskAttemptID id) {
    return new String[0];
  }

  @Override
  public long getTaskTrackerExpiryInterval() {
    return 0;
  }

  @Override
  public TaskTrackerInfo[] getActiveTrackers() {
    return new TaskTrackerInfo[0];
  }

  @Override
  public TaskTrackerInfo[] getBlacklistedTrackers() {
    return new TaskTrackerInfo[0];
  }

  @Override
  public String getJobHistoryDir() {
    return null;
  }

  @Override
  public QueueInfo getQueue(String queue) {
    return null;
  }

  @Override
  public QueueInfo[] getQueues() {
    return new QueueInfo[0];
  }

  @Override
  public QueueInfo[] getRootQueues() {
    return new QueueInfo[0];
  }

  @Override
  public QueueInfo[] getChildQueues(String queue) {
    return new QueueInfo[0];
  }

  @Override
  public QueueAclsInfo[] getQueueAclsForCurrentUser() {
    return new QueueAclsInfo[0];
  }

  @Override
  public Token<DelegationTokenIdentifier> getDelegationToken(Text renewer) {
    return null;
  }

  @Override
  public long renewDelegationToken(Token<DelegationTokenIdentifier> token) {
    return 0;
  }

  @Override
  public void cancelDelegationToken(Token<DelegationTokenIdentifier> token) {}

  @Override
  public LogParams getLogFileParams(JobID id, TaskAttemptID attempt) throws IOException {
    throw new IOException("tasks log to lifeboat's standard error");
  }
}
