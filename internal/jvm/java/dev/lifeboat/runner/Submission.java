package dev.lifeboat.runner;

import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Hdfs;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.local.LocalFs;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobPriority;
import org.apache.hadoop.mapred.JobStatus;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.split.SplitMetaInfoReader;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * One job that the driver submitted. Hadoop's client always prepares it for a local run. The lifeboat
 * process then has it run, here or on YARN and perhaps more than once, each time into a new folder.
 * The driver sees one job, which succeeds only after its output has been published.
 */
final class Submission {
  private static final AtomicInteger LAST_ID = new AtomicInteger();
  private static final Map<Integer, Submission> ALL = new ConcurrentSkipListMap<>();
  /** Committers name files after the job, so its id must differ from that of any other run. */
  private static final String CLUSTER_ID = "local" + (UUID.randomUUID().hashCode() & Integer.MAX_VALUE);
  private static final String POLL_MILLIS = "20";
  private static final long HELD_MILLIS = 250;

  private static final class Start {
    int id;
    int maps;
    int reduces;
    long inputBytes;
    String mapParallelism;
    String reduceParallelism;
  }

  private static final class Progress {
    int id;
    float mapProgress;
    float reduceProgress;
    int mapsDone;
    int reducesDone;
    Map<String, Map<String, Long>> counters;
  }

  final Session session;
  final int id = LAST_ID.incrementAndGet();
  final JobID jobId = new JobID(CLUSTER_ID, id);
  final UserGroupInformation user = UserGroupInformation.getCurrentUser();
  /** The driver's settings, before Hadoop's client added to them. Not to be changed. */
  final JobConf asSubmitted;
  final Outputs outputs = new Outputs();
  /** Where Hadoop's client put the splits and job.xml. */
  Path folder;
  List<Splits.Split> splits;
  InputFiles input;

  private final JobConf live;
  private final OutputCheck outputCheck;
  private final Overrides forSubmission;
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private JobConf prepared;
  private volatile boolean started;

  private int state = JobStatus.RUNNING;
  private boolean killed;
  private String failure = "NA";
  private float mapProgress;
  private float reduceProgress;
  private Counters counters = new Counters();

  Submission(Session session, JobConf live) throws IOException {
    this.session = session;
    this.live = live;
    outputCheck = new OutputCheck(this, live);
    forSubmission = new Overrides(live);
    session.launch.localSettings.forEach(live::set);
    session.launch.shipped.forEach(this::ship);
    Codecs.restore(live);
    asSubmitted = copy(live);
    MapperThreads.apply(asSubmitted, session.launch.mapperThreads);
    ALL.put(id, this);

    // Only the cluster needs these, and the framework's archive may be on the HDFS that is down.
    forSubmission.set(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH, "");
    forSubmission.set(MRJobConfig.JAR, null);
    Codecs.dropAbsent(live, forSubmission);
    // Hadoop's client would copy these to our submit folder and then look for them on the default file system.
    DistributedCache.TO_UPLOAD.forEach(property -> forSubmission.set(property, null));
    forSubmission.set(MRJobConfig.SHARED_CACHE_MODE, "disabled");
    if (UserGroupInformation.isSecurityEnabled()) {
      // Hadoop fetches delegation tokens for any job, and wants to name who may renew them.
      forSubmission.set(MRConfig.FRAMEWORK_NAME, MRConfig.CLASSIC_FRAMEWORK_NAME);
      forSubmission.set(MRConfig.MASTER_ADDRESS, "localhost");
      forSubmission.set(MRConfig.MASTER_USER_NAME, user.getUserName());
    }
    try {
      outputCheck.begin();
    } catch (IOException e) {
      forSubmission.undo();
      throw e;
    }
    live.set("mapreduce.client.completion.pollinterval", POLL_MILLIS);
    live.set("mapreduce.client.progressmonitor.pollinterval", POLL_MILLIS);
  }

  static Submission byId(int id) {
    return ALL.get(id);
  }

  static Submission byJobId(org.apache.hadoop.mapreduce.JobID id) {
    return id.getJtIdentifier().equals(CLUSTER_ID) ? byId(id.getId()) : null;
  }

  static List<Submission> started() {
    return ALL.values().stream().filter(job -> job.started).collect(Collectors.toList());
  }

  static void awaitAll() {
    started().forEach(job -> job.ended.join());
  }

  private void ship(String property, Collection<String> uris) {
    Set<String> all = new LinkedHashSet<>(live.getStringCollection(property));
    if (all.addAll(uris)) {
      live.set(property, String.join(",", all));
    }
  }

  /** Returns the job's id, which Hadoop's client asks for once it has checked the output, and before it splits the input. */
  JobID outputChecked() throws IOException {
    outputCheck.end();
    input = new InputFiles(asSubmitted);
    return jobId;
  }

  void start(Path submitFolder, Credentials credentials) throws IOException {
    forSubmission.undo();
    folder = submitFolder;
    prepared = copy(live);
    prepared.getCredentials().addAll(credentials);
    MapperThreads.apply(prepared, session.launch.mapperThreads);
    splits = Splits.read(SplitMetaInfoReader.readSplitMetaInfo(jobId, FileSystem.getLocal(live), live, folder), live);
    input.follow(splits);

    Start start = new Start();
    start.id = id;
    start.maps = splits.size();
    start.reduces = live.getNumReduceTasks();
    start.inputBytes = splits.stream().mapToLong(split -> split.inputBytes).sum();
    start.mapParallelism = live.get(LocalPlan.MAP_WORKERS);
    start.reduceParallelism = live.get(LocalPlan.REDUCE_WORKERS);
    started = true;
    Threads.daemon("lifeboat " + jobId, () -> awaitEnd(start)).start();
  }

  private void awaitEnd(Start start) {
    String error = null;
    boolean killedByAnother = false;
    try {
      session.channel.call("job.run", start);
    } catch (IOException e) {
      error = e.getMessage();
      killedByAnother = e instanceof Failure && "YARNKilled".equals(((Failure) e).reason);
    }
    synchronized (this) {
      if (error == null) {
        state = JobStatus.SUCCEEDED;
        mapProgress = reduceProgress = 1;
      } else {
        state = killed || killedByAnother ? JobStatus.KILLED : JobStatus.FAILED;
        failure = error;
      }
    }
    ended.complete(null);
  }

  /** Holds up a driver that does nothing but poll. It then takes no CPU time from the tasks, and still hears of the end at once. */
  void awaitEndBriefly() throws InterruptedException {
    try {
      ended.get(HELD_MILLIS, TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException stillRunning) {
      // The driver gets the status as it is now.
    }
  }

  void kill() throws IOException {
    synchronized (this) {
      killed = true;
    }
    session.channel.call("job.kill", id);
    ended.join();
  }

  /** Returns the job as its committer and its tasks on this machine are to see it. */
  JobConf localConf(LocalPlan plan) {
    JobConf conf = copy(prepared);
    plan.settings.forEach(conf::set);
    outputs.applyTo(conf);
    Codecs.dropAbsent(conf, new Overrides(conf));
    return conf;
  }

  void runLocally(LocalPlan plan) throws IOException, InterruptedException {
    JobConf conf = localConf(plan);
    user.doAs((PrivilegedExceptionAction<Void>) () -> {
      new LocalJob(this, plan, conf).run();
      return null;
    });
  }

  /** Returns the job as its driver wrote it, ready for Hadoop's own client to send to YARN. */
  JobConf clusterConf(String output) {
    JobConf conf = new JobConf(false);
    for (Map.Entry<String, String> property : asSubmitted) {
      if (!session.launch.localSettings.containsKey(property.getKey())) {
        conf.set(property.getKey(), property.getValue());
      }
    }
    // FileContext has no classes to fall back on once ours are left out.
    conf.setIfUnset("fs.AbstractFileSystem.file.impl", LocalFs.class.getName());
    conf.setIfUnset("fs.AbstractFileSystem.hdfs.impl", Hdfs.class.getName());
    conf.setClassLoader(asSubmitted.getClassLoader());
    conf.setCredentials(new Credentials(asSubmitted.getCredentials()));
    conf.setBoolean(Hook.STEP_ASIDE, true);
    conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    if (!output.isEmpty()) {
      conf.set(OutputCheck.OUTPUT, output);
    }
    return conf;
  }

  private static JobConf copy(JobConf conf) {
    JobConf copy = new JobConf(conf);
    copy.setCredentials(new Credentials(conf.getCredentials()));
    return copy;
  }

  /** Tells the driver and the lifeboat process how far the job is. Null counters keep the last ones. */
  void progress(float maps, float reduces, int mapsDone, int reducesDone, Counters latest) throws IOException {
    synchronized (this) {
      mapProgress = maps;
      reduceProgress = reduces;
      counters = latest == null ? counters : latest;
    }
    Progress progress = new Progress();
    progress.id = id;
    progress.mapProgress = maps;
    progress.reduceProgress = reduces;
    progress.mapsDone = mapsDone;
    progress.reducesDone = reducesDone;
    progress.counters = new HashMap<>();
    for (CounterGroup group : counters()) {
      for (Counter counter : group) {
        progress.counters.computeIfAbsent(group.getDisplayName(), name -> new HashMap<>())
            .put(counter.getDisplayName(), counter.getValue());
      }
    }
    session.channel.call("job.progress", progress);
  }

  /** Gives the driver null, as Hadoop does for a job it has no record of, rather than partial counts. */
  synchronized void countersLost() {
    counters = null;
  }

  synchronized Counters counters() {
    return counters;
  }

  Path jobFile() {
    return new Path(folder, "job.xml");
  }

  synchronized JobStatus status() {
    JobStatus status = new JobStatus(jobId, 1, mapProgress, reduceProgress, state == JobStatus.RUNNING ? 0 : 1, state,
        JobPriority.NORMAL, user.getShortUserName(), prepared.getJobName(), jobFile().toString(), "");
    status.setFailureInfo(failure);
    return status;
  }
}
