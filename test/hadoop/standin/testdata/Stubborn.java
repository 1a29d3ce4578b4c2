import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Exits with its first argument, whatever becomes of its job, whose task never ends. */
public class Stubborn {
  public static class Sleeper extends Mapper<Object, Object, Object, Object> {
    @Override
    protected void setup(Context context) throws InterruptedException {
      Thread.sleep(600_000);
    }
  }

  public static void main(String[] args) throws Exception {
    if (args.length == 1) {
      System.out.println("no job");
    } else {
      Job job = Job.getInstance();
      job.setJarByClass(Stubborn.class);
      job.setMapperClass(Sleeper.class);
      FileInputFormat.addInputPath(job, new Path(args[1]));
      FileOutputFormat.setOutputPath(job, new Path(args[2]));
      job.waitForCompletion(true);
      System.out.println(job.getJobState());
    }
    System.exit(Integer.parseInt(args[0]));
  }
}
