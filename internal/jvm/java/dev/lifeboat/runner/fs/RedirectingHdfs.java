package dev.lifeboat.runner.fs;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** HDFS with {@link Redirects} applied. It is a subclass because programs cast to DistributedFileSystem. */
public final class RedirectingHdfs extends DistributedFileSystem {
  @Override
  public void initialize(URI uri, Configuration conf) throws IOException {
    super.initialize(uri, conf);
    NameNodeCalls.intercept(getClient(), getUri());
  }
}
