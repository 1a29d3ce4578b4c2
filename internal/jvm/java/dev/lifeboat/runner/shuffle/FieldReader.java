package dev.lifeboat.runner.shuffle;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.Serialization;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.JobConf;

/** Turns the bytes of a key or a value back into an object. The commonest Writables skip the stream. */
final class FieldReader<T> {
  /** What was last read. It is filled again, unless it is null or the serialization prefers a new object. */
  T field;

  private final Source source = new Source();
  private final Deserializer<T> deserializer;
  /** Null unless Hadoop's own serialization wrote the bytes. */
  private final Class<?> writable;

  /** A stream over part of an array that takes no lock. */
  private static final class Source extends InputStream {
    private byte[] bytes;
    private int at;
    private int end;

    @Override
    public int read() {
      return at < end ? bytes[at++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int from, int length) {
      if (at == end && length > 0) {
        return -1;
      }
      int count = Math.min(length, end - at);
      System.arraycopy(bytes, at, into, from, count);
      at += count;
      return count;
    }

    @Override
    public int available() {
      return end - at;
    }
  }

  @SuppressWarnings("unchecked") // RecordSerializer wrote the records as this class.
  FieldReader(JobConf job, Class<?> type) throws IOException {
    Serialization<T> serialization = new SerializationFactory(job).getSerialization((Class<T>) type);
    writable = serialization.getClass().equals(WritableSerialization.class) ? type : null;
    deserializer = serialization.getDeserializer((Class<T>) type);
    deserializer.open(new DataInputStream(source));
  }

  boolean readsAs(Class<?> standard) {
    return writable == standard;
  }

  void read(byte[] bytes, int at, int length) throws IOException {
    if (field != null && writable == Text.class) {
      int header = WritableUtils.decodeVIntSize(bytes[at]);
      ((Text) field).set(bytes, at + header, length - header);
    } else if (field != null && writable == IntWritable.class) {
      ((IntWritable) field).set(WritableComparator.readInt(bytes, at));
    } else if (field != null && writable == LongWritable.class) {
      ((LongWritable) field).set(WritableComparator.readLong(bytes, at));
    } else {
      deserialize(bytes, at, length);
    }
  }

  private void deserialize(byte[] bytes, int at, int length) throws IOException {
    source.bytes = bytes;
    source.at = at;
    source.end = at + length;
    field = deserializer.deserialize(field);
  }
}
