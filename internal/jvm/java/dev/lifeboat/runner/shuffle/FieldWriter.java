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

  private IOException mismatch(Object given) {
    return new IOException("Type mismatch: the job declares its map output " + part + " as " + type.getName()
        + " but wrote " + (given == null ? "null" : given.getClass().getName()));
  }
}
