package dev.lifeboat.runner.fs;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.Syncable;

/** Gathers the writes to one of Hadoop's streams, which takes a lock and a fence to count each of them. */
final class SyncableOutput extends AlignedOutput implements Syncable, StreamCapabilities {
  private final FSDataOutputStream file;

  SyncableOutput(FSDataOutputStream file, int size) {
    super(file, size);
    this.file = file;
  }

  @Override
  public void hflush() throws IOException {
    flush();
    file.hflush();
  }

  /** Hadoop 2's other name for hflush. */
  public void sync() throws IOException {
    hflush();
  }

  @Override
  public void hsync() throws IOException {
    flush();
    file.hsync();
  }

  @Override
  public boolean hasCapability(String capability) {
    return file.hasCapability(capability);
  }
}
