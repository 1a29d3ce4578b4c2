package dev.lifeboat.runner.shuffle;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.MROutputFiles;

/** One task's part in the shuffle. Hadoop builds our plugins by name, so they find it by their thread. */
public final class TaskShuffle {
  private static final ThreadLocal<TaskShuffle> CURRENT = new ThreadLocal<>();

  /** Tells Hadoop where a map's output is, which it asks only to learn the size. */
  public static final class Files extends MROutputFiles {
    @Override
    public Path getOutputFile() {
      return new Path("file", null, current().file.getPath());
    }
  }

  /** Holds every batch that the task writes. */
  final File file;
  final long bufferBytes;
  final List<Batch> input;
  final List<Batch> output = new ArrayList<>();
  private final List<Closeable> open = new ArrayList<>();

  /** {@code input} is the output of every map, in order, or null for a map. */
  public TaskShuffle(File file, long bufferBytes, List<Batch> input) {
    this.file = file;
    this.bufferBytes = bufferBytes;
    this.input = input;
  }

  static TaskShuffle current() {
    return CURRENT.get();
  }

  /** Must be called on the thread that will run the task. */
  public void bindToThread() {
    CURRENT.set(this);
  }

  /** Returns what a map wrote, in order. */
  public List<Batch> output() {
    return output;
  }

  <T extends Closeable> T closeAtEnd(T resource) {
    open.add(resource);
    return resource;
  }

  /** Closes the task's files, which Hadoop neglects to do when the task fails. */
  public void close() throws IOException {
    while (!open.isEmpty()) {
      open.remove(open.size() - 1).close();
    }
  }
}
