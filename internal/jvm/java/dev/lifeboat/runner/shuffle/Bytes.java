package dev.lifeboat.runner.shuffle;

import java.io.DataOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A ByteArrayOutputStream that takes no lock and shows its array. */
final class Bytes extends OutputStream {
  byte[] array = new byte[256];
  /** A view of the array, in which a whole word can be read at any offset up to the length. */
  ByteBuffer words = ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
  int length;

  @Override
  public void write(int b) {
    reserve(1);
    array[length++] = (byte) b;
  }

  @Override
  public void write(byte[] bytes, int from, int count) {
    reserve(count);
    System.arraycopy(bytes, from, array, length, count);
    length += count;
  }

  DataOutputStream asDataOutput() {
    return new DataOutputStream(this) {
      @Override
      public void write(int b) {
        Bytes.this.write(b);
      }

      @Override
      public void write(byte[] bytes, int from, int count) {
        Bytes.this.write(bytes, from, count);
      }
    };
  }

  private void reserve(int count) {
    if (count > array.length - length - Long.BYTES) {
      array = Arrays.copyOf(array, Math.max(Math.addExact(length + Long.BYTES, count), array.length + array.length / 2));
      words = ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }
  }
}
