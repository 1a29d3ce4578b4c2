import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.examples.WordCount;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;

/** Runs the mapper and reducer of Hadoop's WordCount, whose own driver ends the JVM. */
public final class WordCountTool extends Configured implements Tool {
  @Override
  public int run(String[] paths) throws Exception {
    Job count = Job.getInstance(getConf());
    FileOutputFormat.setOutputPath(count, new Path(paths[paths.length - 1]));
    for (int i = 0; i < paths.length - 1; i++) {
      FileInputFormat.addInputPath(count, new Path(paths[i]));
    }
    count.setOutputKeyClass(Text.class);
    count.setOutputValueClass(IntWritable.class);
    count.setMapperClass(WordCount.TokenizerMapper.class);
    count.setReducerClass(WordCount.IntSumReducer.class);
    count.setCombinerClass(count.getReducerClass());
    return count.waitForCompletion(true) ? 0 : 1;
  }
}
