package app;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Passes pairs of Text through Hadoop's identity mapper and reducer. Arguments: IN OUT. */
public class Unchanged {
  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setOutputKeyClass(Text.class);
    FileInputFormat.addInputPaths(job, args[0]);
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }
}
