package dev.lifeboat.runner;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.DefaultCodec;

/** Refuses LZO files, which Hadoop would otherwise read as text. A real codec is registered later, and wins. */
public class MissingLzo extends DefaultCodec {
  /** Does the same for LZO without the framing of the lzop tool. */
  public static final class Raw extends MissingLzo {
    @Override
    public String getDefaultExtension() {
      return ".lzo_deflate";
    }
  }

  @Override
  public String getDefaultExtension() {
    return ".lzo";
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in, Decompressor unused) throws IOException {
    throw refusal();
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, Compressor unused) throws IOException {
    throw refusal();
  }

  private IOException refusal() {
    return new Failure("Unsupported", "a " + getDefaultExtension() + " file needs the LZO codec: put hadoop-lzo and its native library on "
        + "Hadoop's class path, and list it in io.compression.codecs", null);
  }
}
