package dev.lifeboat.runner;

import java.io.IOException;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.ReduceTask;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.split.JobSplit.TaskSplitIndex;

/** Hadoop's own MapTask and ReduceTask, extended only to reach their protected members. */
final class HadoopTasks {
  private interface Abortable {
    void abort() throws IOException;
  }

  private static final class Map extends MapTask implements Abortable {
    Map(JobFile job, TaskAttemptID id, int index, boolean savesSkipped) {
      super(job.jobXml(), id, index, new TaskSplitIndex(job.splits.get(index).location, job.splits.get(index).offset), 1);
      setWriteSkipRecs(savesSkipped);
    }

    @Override
    public void abort() throws IOException {
      abortWith(committer, taskContext);
    }
  }

  private static final class Reduce extends ReduceTask implements Abortable {
    Reduce(JobFile job, TaskAttemptID id, int index, boolean savesSkipped) {
      super(job.jobXml(), id, index, job.splits.size(), 1);
      setWriteSkipRecs(savesSkipped);
    }

    @Override
    public void abort() throws IOException {
      abortWith(committer, taskContext);
    }
  }

  private HadoopTasks() {}

  static Task create(JobFile job, TaskAttemptID id, boolean savesSkipped) {
    int index = id.getTaskID().getId();
    return id.getTaskType() == TaskType.MAP ? new Map(job, id, index, savesSkipped) : new Reduce(job, id, index, savesSkipped);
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
