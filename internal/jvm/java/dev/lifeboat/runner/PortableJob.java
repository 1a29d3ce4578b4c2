package dev.lifeboat.runner;

import dev.lifeboat.runner.release.Release;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * The settings of a job whose cluster may be older than this client. Hadoop's client adds to a job's settings
 * until the moment it writes job.xml, so that is where those that only suit its own release are taken out.
 */
final class PortableJob extends JobConf {
  private PortableJob(JobConf conf) {
    super(conf);
  }

  /** Does what Job.getInstance does, which would copy the settings into a plain JobConf. */
  static Job of(JobConf conf) throws ReflectiveOperationException {
    Constructor<Job> withoutCopy = Job.class.getDeclaredConstructor(JobConf.class);
    withoutCopy.setAccessible(true);
    return withoutCopy.newInstance(new PortableJob(conf));
  }

  @Override
  public void writeXml(OutputStream out) throws IOException {
    JobConf portable = new JobConf(this);
    Configuration defaults = new Configuration(false);
    defaults.addResource("core-default.xml");
    for (Map.Entry<String, String> property : this) {
      String name = property.getKey();
      // Each call to a server leaves the name of this release's RPC class behind.
      boolean isClientsClass = name.startsWith("rpc.engine.") && property.getValue().startsWith("org.apache.hadoop.ipc.");
      // Since 3.4 these have units, as in "60s", and name classes of a newer AWS SDK. An older S3A fails on both.
      boolean isS3aDefault = name.startsWith("fs.s3a.") && property.getValue().equals(defaults.getRaw(name));
      if (isClientsClass || isS3aDefault) {
        portable.unset(name);
      }
    }
    spellOutMemory(portable, MRJobConfig.MAP_MEMORY_MB, TaskType.MAP);
    spellOutMemory(portable, MRJobConfig.REDUCE_MEMORY_MB, TaskType.REDUCE);
    portable.writeXml(out);
  }

  /** Hadoop 3's default of -1 means "enough for the heap". A master of Hadoop 2 would ask YARN for -1 megabytes. */
  private static void spellOutMemory(JobConf conf, String property, TaskType type) {
    if (conf.getTrimmed(property, "").equals("-1")) {
      conf.setInt(property, Release.containerMegabytes(conf, type));
    }
  }
}
