package app;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Two jobs, of which the second is told how many records the first read, unless an argument gives that number. */
public final class Shares {
  private Shares() {}

  public static final class OfTotal extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      context.write(line, new Text("1 of " + context.getConfiguration().get("total")));
    }
  }

  private static Job run(String output, String total) throws Exception {
    Job job = Job.getInstance();
    job.getConfiguration().set("total", total);
    job.setMapperClass(OfTotal.class);
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPath(job, new Path("in"));
    FileOutputFormat.setOutputPath(job, new Path(output));
    job.waitForCompletion(true);
    return job;
  }

  public static void main(String[] args) throws Exception {
    Job first = run("first", "some");
    run("second", args.length > 0 ? args[0] : "" + first.getCounters().findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue());
  }
}
