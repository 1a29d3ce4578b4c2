package dev.lifeboat.runner;

import java.io.IOException;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.ReduceTask;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskType;

/** Hadoop's own MapTask and ReduceTask, extended only to reach the committer of one that has failed. */
final class HadoopTasks {
  private interface Abortable {
    void abort() throws IOException;
  }

  private static final class Map extends MapTask implements Abortable {
    Map(Submission job, TaskAttemptID id, int index) {
      super(job.jobFile().toString(), id, index, job.splits[index].getSplitIndex(), 1);
    }

    @Override
    public void abort() throws IOException {
      abortWith(committer, taskContext);
    }
  }

  private static final class Reduce extends ReduceTask implements Abortable {
    Reduce(Submission job, TaskAttemptID id, int index) {
      super(job.jobFile().toString(), id, index, job.splits.length, 1);
    }

    @Override
    public void abort() throws IOException {
      abortWith(committer, taskContext);
    }
  }

  private HadoopTasks() {}

  static Task create(LocalJob job, TaskAttemptID id) {
    int index = id.getTaskID().getId();
    return id.getTaskType() == TaskType.MAP ? new Map(job.submission, id, index) : new Reduce(job.submission, id, index);
  }

  /** Discards what a failed task wrote. */
  static void abort(Task task, Throwable failure) {
    try {
      ((Abortable) task).abort();
    } catch (IOException | RuntimeException e) {
      failure.addSuppressed(e);
    }
  }

  private static void abortWith(OutputCommitter committer, TaskAttemptContext context) throws IOException {
    if (committer != null) {
      committer.abortTask(context);
    }
  }
}
