package dev.lifeboat.runner.shuffle;

import java.io.File;

/**
 * Records sorted by partition and then by key, somewhere in a file.
 *
 * <pre>
 * batch  = block... index
 * block  = length:int32 crc32:int32 record...   (a block holds whole records of one partition)
 * record = keyLength:varint valueLength:varint key value
 * index  = (partitions + 1) file offsets, int64
 * </pre>
 *
 * The index stays on disk, since maps times reducers can be more than the heap holds.
 */
public final class Batch {
  static final int BLOCK_HEADER = 8;
  /** A merge holds one block of each batch, and dozens of these fit a core's own cache. */
  static final int BLOCK_BYTES = 16 << 10;

  final File file;
  public final long indexOffset;

  /** Finds a batch by where its index is. */
  public Batch(File file, long indexOffset) {
    this.file = file;
    this.indexOffset = indexOffset;
  }
}
