package dev.lifeboat.runner;

import dev.lifeboat.runner.fs.Place;
import dev.lifeboat.runner.fs.Redirects;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Describes a job's output to the lifeboat process, which decides whether it is staged, and judges in
 * Hadoop's place a folder that exists already. The messages are in driver_messages.go.
 */
final class OutputCheck {
  static final String OUTPUT = FileOutputFormat.OUTDIR;
  /** DistCp's committer and its mappers read the target from this property. */
  private static final String COPY_TARGET = "distcp.target.final.path";

  private static final class Opening {
    int id;
    String name;
    String output;
    String copyTarget;
    String user;
    boolean secure;
    List<String> inputs = new ArrayList<>();
  }

  private static final class State {
    int id;
    List<Entry> entries = new ArrayList<>();
    boolean formatAccepts;
    boolean redirectable;
    boolean followsProperty;
    boolean marksSuccess;
  }

  private static final class Entry {
    String name;
    long millisAfterStart;
    boolean isCacheFile;
  }

  private static final class MoreOutputs {
    int id;
    Set<String> outputs = new LinkedHashSet<>();
  }

  private final Submission job;
  private final JobConf conf;
  private final Overrides overrides;
  private final MoreOutputs more = new MoreOutputs();
  private final String absentName = ".lifeboat-absent-" + UUID.randomUUID();

  /** {@code conf} is the driver's own, which Hadoop's client is about to check. */
  OutputCheck(Submission job, JobConf conf) {
    this.job = job;
    this.conf = conf;
    overrides = new Overrides(conf);
  }

  /** Comes before Hadoop's check. If the output is staged, Hadoop is shown a folder that does not exist. */
  void begin() throws IOException {
    Opening opening = describe();
    if (!job.session.channel.call("job.open", opening, Boolean.class)) {
      return;
    }
    Path output = new Path(opening.output);
    Path absent = new Path(output.getParent(), absentName);
    State state = inspect(output);
    state.marksSuccess = conf.getBoolean(FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, true);
    state.redirectable = Redirects.locate(output, conf) != null;
    // Making a committer runs the job's code, so it is done only where the answer matters.
    state.followsProperty = (job.session.launch.mayUseYarn || !state.redirectable) && committerFollows(absent);
    if (job.session.channel.call("job.check", state, Boolean.class)) {
      overrides.set(OUTPUT, absent.toString());
      Redirects.observe(this::noticeOutput);
    }
  }

  /** Comes after Hadoop's check has passed, and gives the driver its own output path back. */
  void end() throws IOException {
    Redirects.observe(null);
    overrides.undo();
    if (!more.outputs.isEmpty()) {
      more.id = job.id;
      job.session.channel.call("job.more", more);
    }
  }

  /** A format with several outputs, such as Pig's, has FileOutputFormat check each of them. */
  private void noticeOutput(Place place) {
    List<String> checkers = Arrays.stream(new Throwable().getStackTrace())
        .filter(frame -> frame.getMethodName().matches("check(Output)?Specs"))
        .map(StackTraceElement::getClassName).collect(Collectors.toList());
    if (checkers.isEmpty()) {
      // Hadoop's check has thrown, so end will not be called.
      Redirects.observe(null);
    } else if (checkers.get(0).matches("org\\.apache\\.hadoop\\..*\\.FileOutputFormat") && !place.toString().contains(absentName)) {
      more.outputs.add(place.toString());
    }
  }

  private Opening describe() throws IOException {
    Opening opening = new Opening();
    opening.id = job.id;
    opening.name = conf.getJobName();
    opening.user = job.user.getShortUserName();
    opening.secure = UserGroupInformation.isSecurityEnabled();
    if (conf.get(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, "").endsWith("CopyOutputFormat") && conf.get(COPY_TARGET) != null) {
      opening.copyTarget = qualified(new Path(conf.get(COPY_TARGET))).toString();
    }
    if (!conf.get(OUTPUT, "").isEmpty()) {
      opening.output = qualified(new Path(conf.get(OUTPUT))).toString();
      for (Path input : inputs()) {
        opening.inputs.add(qualified(input).toString());
      }
    }
    return opening;
  }

  /** Opens no file system that the path does not name: the default one may be down. */
  private Path qualified(Path path) throws IOException {
    return path.toUri().getAuthority() != null && path.toUri().getScheme() != null ? path : path.getFileSystem(conf).makeQualified(path);
  }

  private List<Path> inputs() {
    List<Path> inputs = new ArrayList<>(Arrays.asList(FileInputFormat.getInputPaths(conf)));
    for (String pathAndFormat : conf.getStringCollection(MultipleInputs.DIR_FORMATS)) {
      inputs.add(new Path(pathAndFormat.split(";")[0]));
    }
    return inputs;
  }

  private State inspect(Path output) throws IOException {
    State state = new State();
    state.id = job.id;
    FileStatus[] entries;
    try {
      entries = output.getFileSystem(conf).listStatus(output);
    } catch (FileNotFoundException e) {
      return state;
    }
    JobContext context = new JobContextImpl(conf, job.jobId);
    state.formatAccepts = formatAccepts(context);
    for (FileStatus file : entries) {
      Entry entry = new Entry();
      entry.name = file.getPath().getName();
      entry.millisAfterStart = file.getModificationTime() - job.session.startedMillis;
      entry.isCacheFile = isCached(file.getPath(), context);
      state.entries.add(entry);
    }
    return state;
  }

  private boolean isCached(Path file, JobContext context) throws IOException {
    URI[] cached = context.getCacheFiles();
    for (int i = 0; cached != null && i < cached.length; i++) {
      if (qualified(new Path(cached[i])).toUri().getPath().equals(file.toUri().getPath())) {
        return true;
      }
    }
    return false;
  }

  private boolean formatAccepts(JobContext context) {
    try {
      if (LocalJob.writesWithNewApi(conf)) {
        ReflectionUtils.newInstance(context.getOutputFormatClass(), conf).checkOutputSpecs(context);
      } else {
        conf.getOutputFormat().checkOutputSpecs(FileSystem.getLocal(conf), conf);
      }
      return true;
    } catch (IOException | ClassNotFoundException | InterruptedException e) {
      return false;
    }
  }

  /** Reports whether the job has a FileOutputCommitter that moves to {@code elsewhere} when the output property does. */
  private boolean committerFollows(Path elsewhere) {
    JobConf trial = new JobConf(conf);
    trial.set(OUTPUT, elsewhere.toString());
    try {
      if (!LocalJob.writesWithNewApi(trial)) {
        return trial.getOutputCommitter() instanceof org.apache.hadoop.mapred.FileOutputCommitter;
      }
      TaskAttemptContext context = new TaskAttemptContextImpl(trial, new TaskAttemptID(new TaskID(job.jobId, TaskType.MAP, 0), 0));
      OutputCommitter committer = ReflectionUtils.newInstance(context.getOutputFormatClass(), trial).getOutputCommitter(context);
      return committer instanceof FileOutputCommitter
          && String.valueOf(((FileOutputCommitter) committer).getWorkPath()).contains(absentName);
    } catch (IOException | ClassNotFoundException | InterruptedException | RuntimeException | LinkageError e) {
      // Nothing is known of this committer. If it cannot be made at all, the job will say so.
      return false;
    }
  }
}
