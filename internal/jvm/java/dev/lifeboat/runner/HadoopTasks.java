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
  private interface Opened {
    /** Both are null until the task has begun. */
    OutputCommitter committer();

    TaskAttemptContext context();
  }

  private static final class Map extends MapTask implements Opened {
    Map(JobFile job, TaskAttemptID id, int index, boolean savesSkipped) {
      super(job.jobXml(), id, index, new TaskSplitIndex(job.splits.get(index).location, job.splits.get(index).offset), 1);
      setWriteSkipRecs(savesSkipped);
    }

    @Override
    public OutputCommitter committer() {
      return committer;
    }

    @Override
    public TaskAttemptContext context() {
      return taskContext;
    }
  }

  private static final class Reduce extends ReduceTask implements Opened {
    Reduce(JobFile job, TaskAttemptID id, int index, boolean savesSkipped) {
      super(job.jobXml(), id, index, job.splits.size(), 1);
      setWriteSkipRecs(savesSkipped);
    }

    @Override
    public OutputCommitter committer() {
      return committer;
    }

    @Override
    public TaskAttemptContext context() {
      return taskContext;
    }
  }

  private HadoopTasks() {}

  static Task create(JobFile job, TaskAttemptID id, boolean savesSkipped) {
    int index = id.getTaskID().getId();
    return id.getTaskType() == TaskType.MAP ? new Map(job, id, index, savesSkipped) : new Reduce(job, id, index, savesSkipped);
  }

  /** Calls {@link TaskFiles#save} for a task. */
  static long saveFiles(Task task, String checkpoint, Runnable progress) throws IOException {
    return TaskFiles.save(((Opened) task).committer(), ((Opened) task).context(), checkpoint, progress);
  }

  /** Discards what a failed task wrote. */
  static void abort(Task task, Throwable failure) {
    Opened opened = (Opened) task;
    try {
      if (opened.committer() != null) {
        opened.committer().abortTask(opened.context());
      }
    } catch (IOException | RuntimeException e) {
      failure.addSuppressed(e);
    }
  }
}
