package dev.lifeboat.runner;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.split.JobSplit.TaskSplitMetaInfo;

/** Reads what Hadoop's client wrote about each map's input. */
final class Splits {
  static final class Split {
    /** The file of all splits, and this one's place in it. */
    String location;
    long offset;
    long inputBytes;
    /** Both are null for any split but a range of a file: reading another would run the user's code. */
    String description;
    transient Path file;
  }

  private Splits() {}

  static List<Split> read(TaskSplitMetaInfo[] all, Configuration conf) throws IOException {
    List<Split> splits = new ArrayList<>();
    if (all.length == 0) {
      return splits;
    }
    try (FSDataInputStream in = FileSystem.getLocal(conf).open(new Path(all[0].getSplitLocation()), 1024)) {
      for (TaskSplitMetaInfo info : all) {
        Split split = new Split();
        split.location = info.getSplitLocation();
        split.offset = info.getStartOffset();
        split.inputBytes = info.getInputDataLength();
        in.seek(split.offset);
        String type = Text.readString(in);
        if (type.equals(FileSplit.class.getName()) || type.equals(org.apache.hadoop.mapred.FileSplit.class.getName())) {
          FileSplit range = new FileSplit();
          range.readFields(in);
          split.description = range.toString();
          split.file = range.getPath();
        }
        splits.add(split);
      }
    }
    return splits;
  }
}
