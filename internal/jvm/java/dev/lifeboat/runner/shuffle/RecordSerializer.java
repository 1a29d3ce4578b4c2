package dev.lifeboat.runner.shuffle;

import java.io.IOException;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.JobConf;

/** Turns one map output record at a time into its key's bytes followed by its value's. */
final class RecordSerializer<K, V> {
  final Bytes bytes = new Bytes();
  int keyLength;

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

  void serialize(K key, V value) throws IOException {
    check("key", key, keyClass);
    check("value", value, valueClass);
    bytes.length = 0;
    keys.serialize(key);
    keyLength = bytes.length;
    values.serialize(value);
  }

  int valueLength() {
    return bytes.length - keyLength;
  }

  private static void check(String part, Object given, Class<?> declared) throws IOException {
    if (given == null || given.getClass() != declared) {
      throw new IOException("Type mismatch: the job declares its map output " + part + " as " + declared.getName()
          + " but wrote " + (given == null ? "null" : given.getClass().getName()));
    }
  }
}
