package dev.lifeboat.runner.shuffle;

import java.io.DataOutputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** A ByteArrayOutputStream that takes no lock and shows its array. */
final class Bytes extends OutputStream {
  byte[] array = new byte[256];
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
    if (count > array.length - length) {
      array = Arrays.copyOf(array, Math.max(Math.addExact(length, count), array.length + array.length / 2));
    }
  }
}
