package org.apache.hadoop.mapred;

import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.split.JobSplit.TaskSplitIndex;
import org.apache.hadoop.util.Progress;

/** Hadoop's own MapTask and ReduceTask, with a cheaper reporter. Only a class in Hadoop's package can give them one. */
public final class LifeboatTasks {
  private LifeboatTasks() {}

  /** {@code split} is null for a reduce. {@code onProgress} may be called for each record. */
  public static Task create(String jobXml, TaskAttemptID id, TaskSplitIndex split, int maps, boolean savesSkipped, Runnable onProgress) {
    int index = id.getTaskID().getId();
    Task task = id.getTaskType() == TaskType.MAP
        ? new MapTask(jobXml, id, index, split, 1) {
          @Override
          TaskReporter startReporter(TaskUmbilicalProtocol umbilical) {
            return new SparingReporter(this, umbilical, onProgress);
          }
        }
        : new ReduceTask(jobXml, id, index, maps, 1) {
          @Override
          TaskReporter startReporter(TaskUmbilicalProtocol umbilical) {
            return new SparingReporter(this, umbilical, onProgress);
          }
        };
    task.setWriteSkipRecs(savesSkipped);
    return task;
  }

  /** Null until the task has begun, as is its context. */
  public static org.apache.hadoop.mapreduce.OutputCommitter committerOf(Task task) {
    return task.committer;
  }

  /** Returns what the task gives its committer. */
  public static TaskAttemptContext contextOf(Task task) {
    return task.taskContext;
  }

  /** Returns the counters that the task is still adding to. */
  public static Counters countersOf(Task task) {
    return task.getCounters();
  }

  /**
   * Hadoop's reporter takes two locks for each record, and this one only when it has news. It also starts
   * no thread to send reports, since the runner asks for them.
   */
  private static final class SparingReporter extends Task.TaskReporter {
    private static final float LEAST_NEWS = 0.001f;

    private final Progress whole;
    private final Runnable onProgress;
    private Progress phase;
    private float passedOn = -1;
    private float latest;

    SparingReporter(Task task, TaskUmbilicalProtocol umbilical, Runnable onProgress) {
      task.super(task.getProgress(), umbilical);
      whole = task.getProgress();
      this.onProgress = onProgress;
    }

    @Override
    void setProgressFlag() {
      onProgress.run();
    }

    @Override
    public void setProgress(float progress) {
      latest = progress;
      if (Math.abs(progress - passedOn) >= LEAST_NEWS) {
        passedOn = progress;
        phase = whole.phase();
        phase.set(progress);
      }
      setProgressFlag();
    }

    /** The task's own code gets the exact figure. */
    @Override
    public float getProgress() {
      if (phase != null) {
        phase.set(latest);
      }
      return super.getProgress();
    }
  }
}
