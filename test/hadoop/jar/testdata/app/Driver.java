package app;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Runs a mapper from Mappers. Arguments: [generic options] MAPPER IN OUT [HABIT]. */
public class Driver extends Configured implements Tool {
  @Override
  public int run(String[] args) throws Exception {
    String habit = args.length > 3 ? args[3] : "";
    Job job = newJob(args);
    switch (habit) {
      case "ignores-failure":
        try {
          job.waitForCompletion(true);
        } catch (java.io.IOException e) {
          System.out.println("caught " + e);
        }
        return 0;
      case "does-not-wait":
        job.submit();
        return 0;
      case "waits-quietly":
        return job.waitForCompletion(false) ? 0 : 1;
      case "kills":
        job.submit();
        job.killJob();
        System.out.println("state " + job.getJobState());
        return 0;
      case "submits-nothing":
        return 0;
      case "exits-7":
        job.waitForCompletion(true);
        return 7;
      case "throws":
        throw new IllegalStateException("the driver gives up");
      case "repeats":
        job.waitForCompletion(true);
        return newJob(args).waitForCompletion(true) ? 0 : 1;
      case "deletes-output":
        new Path(args[2]).getFileSystem(getConf()).delete(new Path(args[2]), true);
        break;
      case "uses-java-io":
        FileOutputFormat.setOutputPath(job, new Path(new File(args[2]).getAbsolutePath()));
        job.waitForCompletion(true);
        Files.write(Paths.get("summary"), (Files.readString(Paths.get("preface")) + Files.readString(Paths.get(args[2], "part-r-00000"))).getBytes());
        return 0;
      case "watches-progress":
        job.submit();
        for (float before = 0; !job.isComplete(); Thread.sleep(5)) {
          float now = job.mapProgress();
          if (now < before) {
            throw new IllegalStateException("progress fell from " + before + " to " + now);
          }
          before = now;
        }
        return job.isSuccessful() ? 0 : 1;
      default:
    }
    if (!job.waitForCompletion(true)) {
      System.out.println("failure " + job.getStatus().getFailureInfo());
      return 1;
    }
    return 0;
  }

  /** Another program replaces the file "in/a" just after the input has been split. */
  public static class TooLate extends TextInputFormat {
    @Override
    public List<InputSplit> getSplits(JobContext job) throws java.io.IOException {
      List<InputSplit> splits = super.getSplits(job);
      Files.move(Paths.get("in/.next"), Paths.get("in/a"), StandardCopyOption.REPLACE_EXISTING);
      return splits;
    }
  }

  private Job newJob(String[] args) throws Exception {
    Job job = Job.getInstance(getConf(), args[0]);
    job.setJarByClass(Driver.class);
    job.getConfiguration().set("mapreduce.job.map.class", "app.Mappers$" + args[0]);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPaths(job, args[1]);
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    return job;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new Driver(), args));
  }
}
