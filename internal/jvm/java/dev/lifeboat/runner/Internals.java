package dev.lifeboat.runner;

import dev.lifeboat.runner.release.Release;
import org.apache.hadoop.mapred.JobConf;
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
}
