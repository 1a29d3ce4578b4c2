package dev.lifeboat.runner.fs;

import java.net.URI;
import java.util.Locale;
import org.apache.hadoop.fs.Path;

/** Sends a folder, and everything below it, to another. Both are fully qualified. */
public final class Mapping {
  private String from;
  private String to;

  /** Returns where {@code path} really is, or null if this mapping does not cover it. */
  Path apply(Path path) {
    Path oldRoot = new Path(from);
    Path newRoot = new Path(to);
    URI uri = path.toUri();
    URI root = oldRoot.toUri();
    String prefix = oldRoot.isRoot() ? "/" : root.getPath() + "/";
    if (!storeOf(uri).equals(storeOf(root)) || !(uri.getPath() + "/").startsWith(prefix)) {
      return null;
    }
    String rest = uri.getPath().substring(Math.min(prefix.length(), uri.getPath().length()));
    return rest.isEmpty() ? newRoot : new Path(newRoot, new Path(null, null, rest));
  }

  Path root() {
    return new Path(from);
  }

  boolean startsOn(String scheme) {
    return scheme.equals(new Path(from).toUri().getScheme());
  }

  /** Drops the differences in spelling that the Go package {@code router} drops. */
  static String storeOf(URI uri) {
    return (uri.getScheme() + "://" + uri.getAuthority()).toLowerCase(Locale.ROOT)
        .replaceFirst("^s3:", "s3a:").replaceFirst("^(hdfs:.*):8020$", "$1");
  }
}
