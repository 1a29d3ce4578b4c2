package dev.lifeboat.runner;

import dev.lifeboat.runner.release.Release;
import java.lang.reflect.Method;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.VersionInfo;

/** TaskTry drives classes that Hadoop keeps private. This says when that is known to be safe. */
final class Internals {
  private Internals() {}

  /** Returns why TaskTry cannot run the job, or null if it can. */
  static String obstacle(JobConf conf) {
    if (!Release.hasKnownTasks()) {
      return "lifeboat knows the internals of Hadoop " + Release.KNOWN + ", but this is " + VersionInfo.getVersion();
    } else if (CryptoUtils.isEncryptedSpillEnabled(conf)) {
      return "the job sets " + MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA;
    }
    for (String plugin : new String[] {MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, MRConfig.SHUFFLE_CONSUMER_PLUGIN, MRJobConfig.MAP_SORT_CLASS}) {
      // Hadoop's own choices all sort and merge to the same effect.
      if (!conf.getTrimmed(plugin, "org.apache.hadoop.").startsWith("org.apache.hadoop.")) {
        return "the job brings its own " + plugin;
      }
    }
    return null;
  }

  /** Ends the thread that reports a task's progress, which a failed task leaves running. */
  static void stopReporting(Task task) {
    call(task, "setTaskDone");
  }

  /** Returns a task's counters as they are now, and not as it last reported them. */
  static Counters countersOf(Task task) {
    return (Counters) call(task, "getCounters");
  }

  private static Object call(Task task, String name) {
    try {
      Method method = Task.class.getDeclaredMethod(name);
      method.setAccessible(true);
      return method.invoke(task);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Hadoop " + VersionInfo.getVersion() + " has an unexpected Task class", e);
    }
  }
}
