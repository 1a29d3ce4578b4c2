package dev.lifeboat.runner.shuffle;

import java.io.IOException;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;

/** Turns map output records into their keys' bytes followed by their values', and holds a few of them. */
final class RecordSerializer<K, V> implements WaitingRecords<K, V> {
  private static final int MAX_WAITING_BYTES = 16 << 10;

  final Bytes bytes = new Bytes();
  final int[] partitions = new int[MAX_WAITING];
  int count;
  /** Where each key and each value starts, and then where the last one ends. */
  private final int[] bounds = new int[2 * MAX_WAITING + 1];

  final FieldWriter<K> keys;
  final FieldWriter<V> values;

  RecordSerializer(JobConf job) throws IOException {
    SerializationFactory factory = new SerializationFactory(job);
    keys = new FieldWriter<>("key", job.getMapOutputKeyClass(), factory, bytes);
    values = new FieldWriter<>("value", job.getMapOutputValueClass(), factory, bytes);
  }

  @Override
  public int add(K key, V value, int partition) throws IOException {
    bytes.length = keyAt(count);
    keys.write(key);
    bounds[2 * count + 1] = bytes.length;
    values.write(value);
    bounds[2 * count + 2] = bytes.length;
    partitions[count] = partition;
    return bytes.length - keyAt(count++);
  }

  @Override
  public boolean isFull() {
    return count == MAX_WAITING || bytes.length >= MAX_WAITING_BYTES;
  }

  @Override
  public void moveTo(RecordBuffer buffer) {
    ((RecordList) buffer).addAll(this);
    clear();
  }

  void clear() {
    count = bytes.length = 0;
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
