package dev.lifeboat.runner.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** Reads a segment's records. The fields describe the current one, until the next call. */
final class SegmentReader implements Closeable {
  ByteBuffer words = Words.allocate(0);
  byte[] block = words.array();
  int keyAt;
  int keyLength;
  int valueLength;

  private final Segment segment;
  private final RandomAccessFile in;
  private final CRC32 crc = new CRC32();
  private long unread;
  private int at;
  private int blockLength;

  SegmentReader(Segment segment) throws IOException {
    this.segment = segment;
    unread = segment.length();
    in = new RandomAccessFile(segment.file, "r");
    in.seek(segment.start);
  }

  boolean next() throws IOException {
    if (at == blockLength && !readBlock()) {
      return false;
    }
    keyLength = varint();
    valueLength = varint();
    keyAt = at;
    at += keyLength + valueLength;
    return true;
  }

  /** Counts the bytes after the current record. */
  long remaining() {
    return unread + blockLength - at;
  }

  private int varint() {
    int n = 0;
    for (int shift = 0; ; shift += 7) {
      byte b = block[at++];
      n |= (b & 0x7f) << shift;
      if (b >= 0) {
        return n;
      }
    }
  }

  private boolean readBlock() throws IOException {
    if (unread == 0) {
      return false;
    }
    // Each block brings the next one's header along, in the buffer's padding.
    if (blockLength == 0) {
      in.readFully(block, 0, Batch.BLOCK_HEADER);
    }
    int checksum = words.getInt(blockLength + Integer.BYTES);
    blockLength = words.getInt(blockLength);
    unread -= (long) Batch.BLOCK_HEADER + blockLength;
    if (blockLength <= 0 || unread < 0) {
      throw segment.damaged();
    }
    // A buffer that one huge record has stretched is not kept.
    if (Words.room(words) < blockLength || Words.room(words) > Batch.BLOCK_BYTES) {
      words = Words.allocate(unread == 0 ? blockLength : Math.max(blockLength, Batch.BLOCK_BYTES));
      block = words.array();
    }
    in.readFully(block, 0, unread == 0 ? blockLength : blockLength + Batch.BLOCK_HEADER);
    crc.reset();
    crc.update(block, 0, blockLength);
    if ((int) crc.getValue() != checksum) {
      throw segment.damaged();
    }
    at = 0;
    return true;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
