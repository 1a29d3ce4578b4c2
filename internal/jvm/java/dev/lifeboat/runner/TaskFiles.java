package dev.lifeboat.runner;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * Copies the output files of a finished task to a checkpoint, and back in a later attempt. The
 * checkpoint holds a name, a length and the bytes for each file, and ends with an empty name.
 */
final class TaskFiles {
  private static final long FOLDER = -1;
  private static final int BUFFER_BYTES = 64 << 10;

  private TaskFiles() {}

  /** Returns null for any committer but Hadoop's own, since another may keep more than files. */
  private static Path workFolder(OutputCommitter committer, TaskAttemptContext task) throws IOException {
    if (committer.getClass() == FileOutputCommitter.class) {
      return ((FileOutputCommitter) committer).getTaskAttemptPath(task);
    } else if (committer.getClass() == org.apache.hadoop.mapred.FileOutputCommitter.class) {
      return ((org.apache.hadoop.mapred.FileOutputCommitter) committer).getTaskAttemptPath(task);
    }
    return null;
  }

  /** Saves the files that a task is about to commit. Returns their total size, or -1 if they cannot be saved. */
  static long save(OutputCommitter committer, TaskAttemptContext task, String checkpoint, Runnable progress) throws IOException {
    Path folder = workFolder(committer, task);
    if (folder == null) {
      return -1;
    }
    try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(checkpoint), BUFFER_BYTES))) {
      long size = saveBelow(folder.getFileSystem(task.getConfiguration()), folder, "", out, progress);
      out.writeUTF("");
      return size;
    }
  }

  private static long saveBelow(FileSystem fs, Path folder, String prefix, DataOutputStream out, Runnable progress) throws IOException {
    long size = 0;
    for (FileStatus entry : fs.listStatus(folder)) {
      String name = prefix + entry.getPath().getName();
      out.writeUTF(name);
      out.writeLong(entry.isDirectory() ? FOLDER : entry.getLen());
      if (entry.isDirectory()) {
        size += saveBelow(fs, entry.getPath(), name + "/", out, progress);
      } else {
        try (InputStream in = fs.open(entry.getPath())) {
          copy(new DataInputStream(in), out, entry.getLen(), progress);
        }
        size += entry.getLen();
      }
    }
    return size;
  }

  /** Commits the saved files as if the task had just written them. */
  static void restore(OutputCommitter committer, TaskAttemptContext task, String checkpoint) throws IOException {
    Path folder = workFolder(committer, task);
    FileSystem fs = folder.getFileSystem(task.getConfiguration());
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(checkpoint), BUFFER_BYTES))) {
      for (String name = in.readUTF(); !name.isEmpty(); name = in.readUTF()) {
        Path path = new Path(folder, new Path(null, null, name));
        long length = in.readLong();
        if (length == FOLDER) {
          fs.mkdirs(path);
        } else {
          try (OutputStream out = fs.create(path)) {
            copy(in, out, length, () -> {});
          }
        }
      }
    }
    if (committer.needsTaskCommit(task)) {
      committer.commitTask(task);
    }
  }

  private static void copy(DataInputStream in, OutputStream out, long length, Runnable progress) throws IOException {
    byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, length)];
    for (long left = length; left > 0; left -= buffer.length) {
      int count = (int) Math.min(buffer.length, left);
      in.readFully(buffer, 0, count);
      out.write(buffer, 0, count);
      progress.run();
    }
  }
}
