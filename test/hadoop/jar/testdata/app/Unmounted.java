package app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Formats that lose the folder "disk" for the length of one call, as when a network mount comes and goes. */
public final class Unmounted {
  private interface Call {
    boolean run() throws IOException;
  }

  private Unmounted() {}

  private static boolean during(TaskAttemptContext context, Call call) throws IOException {
    Path disk = Path.of(context.getConfiguration().get("disk"));
    Path away = Files.move(disk, disk.resolveSibling("away"));
    try {
      return call.run();
    } finally {
      Files.move(away, disk);
    }
  }

  public static class AtOpen extends TextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext unused) {
      return new LineRecordReader() {
        @Override
        public void initialize(InputSplit given, TaskAttemptContext context) throws IOException {
          during(context, () -> {
            super.initialize(given, context);
            return true;
          });
        }
      };
    }
  }

  public static class AtCommit extends TextOutputFormat<Text, Text> {
    @Override
    public OutputCommitter getOutputCommitter(TaskAttemptContext task) throws IOException {
      return new FileOutputCommitter(getOutputPath(task), task) {
        @Override
        public boolean needsTaskCommit(TaskAttemptContext context) throws IOException {
          return during(context, () -> super.needsTaskCommit(context));
        }
      };
    }
  }
}
