package app;

import java.io.IOException;
import java.util.EnumSet;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.*;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * Runs a job that writes into its output by name, once for each IN OUT pair of its arguments, and lists
 * each output. A line "fail" fails the job after it has written. The driver always exits with 0.
 */
public class ByName extends Configured implements Tool {
  public static class Writes extends Mapper<LongWritable, Text, Text, NullWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      Path output = new Path(context.getConfiguration().get("my.output"));
      MultipleOutputs<Text, NullWritable> outputs = new MultipleOutputs<>(context);
      outputs.write(line, NullWritable.get(), output + "/inside/p");
      outputs.close();
      FileContext.getFileContext(output.toUri(), context.getConfiguration())
          .create(new Path(output, "context"), EnumSet.of(CreateFlag.CREATE, CreateFlag.OVERWRITE)).close();
      FileSystem fs = output.getFileSystem(context.getConfiguration());
      if (fs.getScheme().equals("hdfs") && !((DistributedFileSystem) fs).isFileClosed(new Path(output, "context"))) {
        throw new IOException("the file is still open");
      }
      if (line.toString().equals("fail")) {
        throw new IOException("told to fail");
      }
      context.write(new Text(FileOutputFormat.getOutputPath(context).getName()), NullWritable.get());
    }
  }

  /** Its committer removes the job's output folder, as one that moves the files elsewhere does. */
  public static class Vanishes extends TextOutputFormat<Text, NullWritable> {
    @Override
    public OutputCommitter getOutputCommitter(TaskAttemptContext task) throws IOException {
      return new FileOutputCommitter(getOutputPath(task), task) {
        @Override
        public void commitJob(JobContext job) throws IOException {
          super.commitJob(job);
          Path output = FileOutputFormat.getOutputPath(job);
          output.getFileSystem(job.getConfiguration()).rename(output, output.suffix("-moved"));
        }
      };
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    for (int i = 0; i < args.length; i += 2) {
      FileSystem fs = new Path(args[i + 1]).getFileSystem(getConf());
      Path output = fs.makeQualified(new Path(args[i + 1]));
      Job job = Job.getInstance(getConf(), "by name");
      job.setJarByClass(ByName.class);
      job.setMapperClass(Writes.class);
      job.setNumReduceTasks(0);
      job.setMaxMapAttempts(1);
      job.getConfiguration().set("my.output", output.toString());
      FileInputFormat.addInputPath(job, new Path(args[i]));
      FileOutputFormat.setOutputPath(job, output);
      if (job.waitForCompletion(false) && fs.exists(output)) {
        list(fs, output);
      }
    }
    return 0;
  }

  private void list(FileSystem fs, Path output) throws IOException {
    for (FileStatus entry : fs.listStatus(output)) {
      System.out.print(entry.getPath().getName() + " ");
    }
    System.out.println(FileContext.getFileContext(output.toUri(), getConf()).util().listStatus(output).length);
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new ByName(), args));
  }
}
