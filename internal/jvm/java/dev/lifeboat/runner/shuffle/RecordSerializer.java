package dev.lifeboat.runner.shuffle;

import java.io.IOException;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;

/** Turns map output records into their keys' bytes followed by their values', and holds a few of them. */
final class RecordSerializer<K, V> {
  static final int MAX_WAITING = 64;
  private static final int MAX_WAITING_BYTES = 16 << 10;

  final Bytes bytes = new Bytes();
  final int[] partitions = new int[MAX_WAITING];
  int count;
  /** Where each key and each value starts, and then where the last one ends. */
  private final int[] bounds = new int[2 * MAX_WAITING + 1];

  private final FieldWriter<K> keys;
  private final FieldWriter<V> values;

  RecordSerializer(JobConf job) throws IOException {
    SerializationFactory factory = new SerializationFactory(job);
    keys = new FieldWriter<>("key", job.getMapOutputKeyClass(), factory, bytes);
    values = new FieldWriter<>("value", job.getMapOutputValueClass(), factory, bytes);
  }

  /** Adds a record, and returns its size. One that throws leaves nothing. */
  int serialize(K key, V value, int partition) throws IOException {
    bytes.length = keyAt(count);
    keys.write(key);
    bounds[2 * count + 1] = bytes.length;
    values.write(value);
    bounds[2 * count + 2] = bytes.length;
    partitions[count] = partition;
    return bytes.length - keyAt(count++);
  }

  boolean isFull() {
    return count == MAX_WAITING || bytes.length >= MAX_WAITING_BYTES;
  }

  int keyAt(int record) {
    return bounds[2 * record];
  }

  int keyLength(int record) {
    return bounds[2 * record + 1] - bounds[2 * record];
  }

  int valueAt(int record) {
    return bounds[2 * record + 1];
  }

  int valueLength(int record) {
    return bounds[2 * record + 2] - bounds[2 * record + 1];
  }
}
