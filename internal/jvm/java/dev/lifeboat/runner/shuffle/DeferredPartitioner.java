package dev.lifeboat.runner.shuffle;

import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * Stands in for Hadoop's default partitioner, which would hash every record's Text. The bytes of the key alone
 * decide, so RecordGroups can wait and ask once for each distinct key.
 */
public final class DeferredPartitioner extends Partitioner<Object, Object> implements JobConfigurable {
  /**
   * Reports whether it could. With several reducers, the new API makes a map's partitioner right after its collector.
   * The old API configures the mapper in between, which could see the setting or change it.
   */
  static boolean standIn(JobConf job, FieldWriter<?> keys) {
    if (!job.getUseNewMapper() || job.getNumReduceTasks() < 2 || !keys.writesAs(Text.class) || job.getRaw(MRJobConfig.PARTITIONER_CLASS_ATTR) != null) {
      return false;
    }
    job.set(MRJobConfig.PARTITIONER_CLASS_ATTR, DeferredPartitioner.class.getName());
    return true;
  }

  /** The job's own code is to find its settings as it left them. */
  @Override
  public void configure(JobConf job) {
    job.unset(MRJobConfig.PARTITIONER_CLASS_ATTR);
  }

  @Override
  public int getPartition(Object key, Object value, int partitions) {
    return 0;
  }

  /** Returns what the default partitioner makes of a serialized Text. */
  static int partitionOf(byte[] key, int at, int length, int partitions) {
    int header = WritableUtils.decodeVIntSize(key[at]);
    return (WritableComparator.hashBytes(key, at + header, length - header) & Integer.MAX_VALUE) % partitions;
  }
}
