package org.apache.hadoop.fs;

import dev.lifeboat.runner.fs.NameNodeCalls;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;

/** RedirectingHdfs for users of FileContext. Only a class in Hadoop's package can extend Hdfs. */
public final class LifeboatHdfs extends Hdfs {
  LifeboatHdfs(URI uri, Configuration conf) throws IOException, URISyntaxException {
    super(uri, conf);
    NameNodeCalls.intercept(dfs, getUri());
  }
}
