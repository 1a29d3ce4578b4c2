package dev.lifeboat.runner.fs;

import java.util.Objects;

/** Where a file really is, once path mappings and mount tables have been applied. */
public final class Place {
  static final String LOCAL = "file:";

  /** Either {@link #LOCAL} or an HDFS, as in {@code hdfs://prod}. */
  final String store;
  final String path;

  Place(String store, String path) {
    this.store = store;
    this.path = path;
  }

  /** Returns the rest of this place's path below {@code folder}, from its slash on, or null if it lies elsewhere. */
  String below(Place folder) {
    boolean within = store.equals(folder.store) && (path + "/").startsWith(folder.path + "/");
    return within ? path.substring(folder.path.length()) : null;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Place && "".equals(below((Place) other));
  }

  @Override
  public int hashCode() {
    return Objects.hash(store, path);
  }

  @Override
  public String toString() {
    return store + path;
  }
}
