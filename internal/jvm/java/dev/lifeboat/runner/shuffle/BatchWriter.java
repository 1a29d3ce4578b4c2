package dev.lifeboat.runner.shuffle;

import dev.lifeboat.runner.fs.AlignedOutput;
import java.io.Closeable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Writes batches to a file, one after another. */
final class BatchWriter implements Closeable {
  private static final int MAX_RECORD_HEADER = 10;
  private static final int WRITE_BYTES = 128 << 10;

  private final File file;
  private final AlignedOutput out;
  private final long[] index;
  private final CRC32 crc = new CRC32();
  private byte[] block = new byte[Batch.BLOCK_BYTES];
  private int used = Batch.BLOCK_HEADER;
  private int partition;
  private long offset;
  private long records;

  BatchWriter(File file, int partitions) throws IOException {
    this.file = file;
    out = new AlignedOutput(new FileOutputStream(file), WRITE_BYTES);
    index = new long[partitions + 1];
  }

  /** Moves on to a later partition of the current batch. */
  void startPartition(int next) throws IOException {
    flushBlock();
    while (partition < next) {
      index[++partition] = offset;
    }
  }

  /** The value follows the key. */
  void append(byte[] record, int keyAt, int keyLength, int valueLength) throws IOException {
    int size = MAX_RECORD_HEADER + keyLength + valueLength;
    if (size > Batch.BLOCK_BYTES - used) {
      flushBlock();
      if (size > block.length - used) {
        block = Arrays.copyOf(block, used + size);
      }
    }
    putVarint(keyLength);
    putVarint(valueLength);
    System.arraycopy(record, keyAt, block, used, keyLength + valueLength);
    used += keyLength + valueLength;
    records++;
  }

  Batch finishBatch() throws IOException {
    startPartition(index.length - 1);
    Batch batch = new Batch(file, offset);
    ByteBuffer bytes = ByteBuffer.allocate(index.length * Long.BYTES);
    bytes.asLongBuffer().put(index);
    out.write(bytes.array());
    out.flush();
    offset += bytes.capacity();
    partition = 0;
    index[0] = offset;
    return batch;
  }

  long bytes() {
    return offset;
  }

  long records() {
    return records;
  }

  private void putVarint(int n) {
    for (; n >= 0x80; n >>>= 7) {
      block[used++] = (byte) (n | 0x80);
    }
    block[used++] = (byte) n;
  }

  private void flushBlock() throws IOException {
    if (used == Batch.BLOCK_HEADER) {
      return;
    }
    crc.reset();
    crc.update(block, Batch.BLOCK_HEADER, used - Batch.BLOCK_HEADER);
    ByteBuffer.wrap(block).putInt(used - Batch.BLOCK_HEADER).putInt((int) crc.getValue());
    out.write(block, 0, used);
    offset += used;
    used = Batch.BLOCK_HEADER;
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
