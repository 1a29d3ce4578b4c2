package dev.lifeboat.runner.fs;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.Path;

/** {@link PlainLocalFileSystem} for users of FileContext. */
public final class PlainLocalFs extends DelegateToFileSystem {
  PlainLocalFs(URI uri, Configuration conf) throws IOException, URISyntaxException {
    super(uri, new PlainLocalFileSystem().getRaw(), conf, "file", false);
  }

  @Override
  public Path getInitialWorkingDirectory() {
    return fsImpl.getWorkingDirectory();
  }

  @Override
  public int getUriDefaultPort() {
    return -1;
  }

  /** The default applies the rules of HDFS, which allow no colon. */
  @Override
  public boolean isValidName(String path) {
    return true;
  }
}
