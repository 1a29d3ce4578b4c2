package dev.lifeboat.runner;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.split.JobSplit.TaskSplitIndex;

/** Names a map's input for people. */
final class Splits {
  private Splits() {}

  /** Returns null for any split but a range of a file: reading another would run the user's code. */
  static String describe(LocalJob job, int map) throws IOException {
    TaskSplitIndex index = job.submission.splits[map].getSplitIndex();
    try (FSDataInputStream in = FileSystem.getLocal(job.conf).open(new Path(index.getSplitLocation()), 1024)) {
      in.seek(index.getStartOffset());
      String type = Text.readString(in);
      if (!type.equals(FileSplit.class.getName()) && !type.equals(org.apache.hadoop.mapred.FileSplit.class.getName())) {
        return null;
      }
      FileSplit split = new FileSplit();
      split.readFields(in);
      return split.toString();
    }
  }
}
