package dev.lifeboat.runner.shuffle;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;

/** The blocks of one partition of a batch. */
final class Segment {
  final File file;
  final long start;
  final long end;

  Segment(Batch batch, int partition) throws IOException {
    ByteBuffer bounds = ByteBuffer.allocate(2 * Long.BYTES);
    try (RandomAccessFile in = new RandomAccessFile(batch.file, "r")) {
      in.seek(batch.indexOffset + (long) partition * Long.BYTES);
      in.readFully(bounds.array());
    }
    file = batch.file;
    start = bounds.getLong();
    end = bounds.getLong();
    if (start < 0 || end < start || end > batch.indexOffset) {
      throw damaged();
    }
  }

  long length() {
    return end - start;
  }

  IOException damaged() {
    return new IOException("the map output in " + file + " is damaged");
  }
}
