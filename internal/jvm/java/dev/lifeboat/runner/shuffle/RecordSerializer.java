package dev.lifeboat.runner.shuffle;

import java.io.IOException;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.JobConf;

/** Turns map output records into their keys' bytes followed by their values', and holds a few of them. */
final class RecordSerializer<K, V> {
  static final int MAX_WAITING = 32;
  private static final int MAX_WAITING_BYTES = 16 << 10;

  final Bytes bytes = new Bytes();
  final int[] partitions = new int[MAX_WAITING];
  int count;
  /** Where each key and each value starts, and then where the last one ends. */
  private final int[] bounds = new int[2 * MAX_WAITING + 1];

  private final Class<?> keyClass;
  private final Class<?> valueClass;
  private final Serializer<K> keys;
  private final Serializer<V> values;

  RecordSerializer(JobConf job) throws IOException {
    keyClass = job.getMapOutputKeyClass();
    valueClass = job.getMapOutputValueClass();
    SerializationFactory factory = new SerializationFactory(job);
    keys = open(factory, keyClass);
    values = open(factory, valueClass);
  }

  @SuppressWarnings("unchecked") // serialize checks each record's classes.
  private <T> Serializer<T> open(SerializationFactory factory, Class<?> type) throws IOException {
    Serializer<T> serializer = factory.getSerializer((Class<T>) type);
    if (serializer == null) {
      throw new IOException("nothing in io.serializations can write the map output class " + type.getName());
    }
    serializer.open(bytes.asDataOutput());
    return serializer;
  }

  /** Adds a record, and returns its size. One that throws leaves nothing. */
  int serialize(K key, V value, int partition) throws IOException {
    check("key", key, keyClass);
    check("value", value, valueClass);
    bytes.length = keyAt(count);
    keys.serialize(key);
    bounds[2 * count + 1] = bytes.length;
    values.serialize(value);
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

  int valueLength(int record) {
    return bounds[2 * record + 2] - bounds[2 * record + 1];
  }

  private static void check(String part, Object given, Class<?> declared) throws IOException {
    if (given == null || given.getClass() != declared) {
      throw new IOException("Type mismatch: the job declares its map output " + part + " as " + declared.getName()
          + " but wrote " + (given == null ? "null" : given.getClass().getName()));
    }
  }
}
