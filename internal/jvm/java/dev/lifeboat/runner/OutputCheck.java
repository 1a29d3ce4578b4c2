package dev.lifeboat.runner;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ReflectionUtils;

/** Lets the lifeboat process, rather than Hadoop, judge an output folder that exists already. */
final class OutputCheck {
  static final String OUTPUT = FileOutputFormat.OUTDIR;
  /** File systems round modification times down, some to whole seconds. */
  private static final long CLOCK_SLACK_MILLIS = 2000;

  private static final class Request {
    int id;
    String name;
    String output;
    String user;
    boolean secure;
    List<String> inputs = new ArrayList<>();
  }

  private static final class Verdict {
    int id;
    /** What the driver itself put in the output folder before it submitted the job. */
    List<String> keep = new ArrayList<>();
    /** The output format would write into the folder as it is. */
    boolean formatAccepts;
  }

  private OutputCheck() {}

  static void check(Submission job, JobConf conf, Overrides overrides) throws IOException {
    Request request = new Request();
    request.id = job.id;
    request.name = conf.getJobName();
    request.user = job.user.getShortUserName();
    request.secure = UserGroupInformation.isSecurityEnabled();
    if (!conf.get(OUTPUT, "").isEmpty()) {
      request.output = qualified(new Path(conf.get(OUTPUT)), conf).toString();
      for (Path input : inputs(conf)) {
        request.inputs.add(qualified(input, conf).toString());
      }
    }
    if (!job.session.channel.call("job.open", request, Boolean.class)) {
      return;
    }
    Path output = new Path(request.output);
    job.session.channel.call("job.check", inspect(job, conf, output));
    overrides.set(OUTPUT, new Path(output.getParent(), ".lifeboat-absent-" + UUID.randomUUID()).toString());
  }

  /** Opens no file system that the path does not name: the default one may be down. */
  private static Path qualified(Path path, JobConf conf) throws IOException {
    return path.toUri().getAuthority() != null && path.toUri().getScheme() != null ? path : path.getFileSystem(conf).makeQualified(path);
  }

  private static List<Path> inputs(JobConf conf) {
    List<Path> inputs = new ArrayList<>(Arrays.asList(FileInputFormat.getInputPaths(conf)));
    for (String pathAndFormat : conf.getStringCollection(MultipleInputs.DIR_FORMATS)) {
      inputs.add(new Path(pathAndFormat.split(";")[0]));
    }
    return inputs;
  }

  private static Verdict inspect(Submission job, JobConf conf, Path output) throws IOException {
    Verdict verdict = new Verdict();
    verdict.id = job.id;
    FileSystem fs = output.getFileSystem(conf);
    FileStatus[] entries;
    try {
      entries = fs.listStatus(output);
    } catch (FileNotFoundException e) {
      return verdict;
    }
    JobContext context = new JobContextImpl(conf, job.jobId);
    verdict.formatAccepts = formatAccepts(conf, context);
    boolean driverMadeIt = verdict.formatAccepts && !fs.exists(new Path(output, "_SUCCESS"));
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      boolean fresh = entry.getModificationTime() >= job.session.startedMillis - CLOCK_SLACK_MILLIS;
      if (isCached(entry.getPath(), context) && name.startsWith("_") || driverMadeIt && fresh && !name.equals("_temporary")) {
        verdict.keep.add(name);
      }
    }
    if (entries.length == 0 && driverMadeIt) {
      fs.delete(output, false);
    }
    return verdict;
  }

  private static boolean isCached(Path file, JobContext context) throws IOException {
    URI[] cached = context.getCacheFiles();
    for (int i = 0; cached != null && i < cached.length; i++) {
      if (qualified(new Path(cached[i]), (JobConf) context.getConfiguration()).toUri().getPath().equals(file.toUri().getPath())) {
        return true;
      }
    }
    return false;
  }

  private static boolean formatAccepts(JobConf conf, JobContext context) {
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
}
