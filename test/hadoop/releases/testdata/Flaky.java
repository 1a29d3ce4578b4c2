import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** Flaky INPUT OUTPUT: counts words. The first try at its reducer writes a wrong record, and fails. */
public class Flaky {
  public static class Sum extends IntSumReducer<Text> {
    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      if (context.getTaskAttemptID().getId() == 0) {
        context.write(new Text("from a failed try"), new IntWritable(1));
        throw new IOException("the first try fails");
      }
      // Long enough for the task to ask, with no progress to report, whether it should go on.
      Thread.sleep(600);
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance(new Configuration(), "flaky");
    job.setJarByClass(Flaky.class);
    job.setMapperClass(TokenCounterMapper.class);
    job.setCombinerClass(IntSumReducer.class);
    job.setReducerClass(Sum.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
