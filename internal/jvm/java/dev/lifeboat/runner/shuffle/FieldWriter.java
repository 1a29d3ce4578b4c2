package dev.lifeboat.runner.shuffle;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.Serialization;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.io.serializer.WritableSerialization;

/** Turns a key or a value into bytes. The commonest Writables skip the stream. */
final class FieldWriter<T> {
  private final String part;
  private final Class<?> type;
  private final Bytes out;
  private final Serializer<T> serializer;
  /** Null unless Hadoop's own serialization is to write the bytes. */
  private final Class<?> writable;

  /** {@code part} is "key" or "value". */
  @SuppressWarnings("unchecked") // write checks each object's class.
  FieldWriter(String part, Class<?> type, SerializationFactory factory, Bytes out) throws IOException {
    this.part = part;
    this.type = type;
    this.out = out;
    Serialization<T> serialization = factory.getSerialization((Class<T>) type);
    if (serialization == null) {
      throw new IOException("nothing in io.serializations can write the map output class " + type.getName());
    }
    writable = serialization.getClass().equals(WritableSerialization.class) ? type : null;
    serializer = serialization.getSerializer((Class<T>) type);
    serializer.open(out.asDataOutput());
  }

  boolean writesAs(Class<?> standard) {
    return writable == standard;
  }

  void write(T field) throws IOException {
    if (field == null || field.getClass() != type) {
      throw mismatch(field);
    } else if (writable == Text.class && ((Text) field).getLength() <= Byte.MAX_VALUE) {
      out.writeWithLength(((Text) field).getBytes(), ((Text) field).getLength());
    } else if (writable == IntWritable.class) {
      out.writeFirstBytes((long) ((IntWritable) field).get() << Integer.SIZE, Integer.BYTES);
    } else if (writable == LongWritable.class) {
      out.writeFirstBytes(((LongWritable) field).get(), Long.BYTES);
    } else {
      serializer.serialize(field);
    }
  }

  /** Returns the length that {@link #write} would give a field, or Integer.MAX_VALUE if only that can tell. */
  int knownLength(T field) {
    if (field == null || field.getClass() != writable) {
      return Integer.MAX_VALUE;
    } else if (writable == Text.class && ((Text) field).getLength() <= Byte.MAX_VALUE) {
      return 1 + ((Text) field).getLength();
    }
    return writable == IntWritable.class ? Integer.BYTES : writable == LongWritable.class ? Long.BYTES : Integer.MAX_VALUE;
  }

  /** Returns the first eight bytes of a field whose length is known, with zeros for those that it lacks. */
  static long head(Object field) {
    if (field.getClass() == Text.class) {
      Text text = (Text) field;
      return (long) text.getLength() << Long.SIZE - Byte.SIZE | Words.read(text.getBytes(), 0, Math.min(text.getLength(), Long.BYTES - 1)) >>> Byte.SIZE;
    }
    return field.getClass() == IntWritable.class ? (long) ((IntWritable) field).get() << Integer.SIZE : ((LongWritable) field).get();
  }

  /** Returns the rest of a field of at most sixteen bytes. */
  static long tail(Object field) {
    return field.getClass() == Text.class ? Words.read(((Text) field).getBytes(), Long.BYTES - 1, ((Text) field).getLength() - (Long.BYTES - 1)) : 0;
  }

  private IOException mismatch(Object given) {
    return new IOException("Type mismatch: the job declares its map output " + part + " as " + type.getName()
        + " but wrote " + (given == null ? "null" : given.getClass().getName()));
  }
}
