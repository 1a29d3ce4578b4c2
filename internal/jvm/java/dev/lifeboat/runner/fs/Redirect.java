package dev.lifeboat.runner.fs;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Sends whatever a job does in one output folder to that output's staging folder. */
public final class Redirect {
  /** The output, under each name that it is known by. */
  private final List<Place> names = new ArrayList<>();
  private final String staging;
  /** Entries that the driver put in the output. They stay there until the output is published. */
  private final List<String> kept;

  /** Every one of {@code outputNames} must be in the same store as {@code staging}. */
  public Redirect(Collection<Place> outputNames, Place staging, List<String> kept) throws IOException {
    for (Place name : outputNames) {
      if (name == null || staging == null || !name.store.equals(staging.store)) {
        throw new IOException("the output " + name + " cannot be redirected to " + staging);
      }
      names.add(name);
      if (name.store.equals(Place.LOCAL)) {
        File folder = new File(name.path);
        names.add(new Place(name.store, new File(folder.getParentFile().getCanonicalFile(), folder.getName()).getPath()));
      }
    }
    this.staging = staging.path;
    this.kept = kept;
  }

  /** Reports whether the local {@code file} belongs in the staging folder, and the folder around that has gone. */
  boolean hasLost(File file) {
    File folder = new File(staging);
    return file.toPath().startsWith(folder.toPath()) && !folder.getParentFile().exists();
  }

  /** Returns the path that stands in for {@code place}, or null if this redirect does not cover it. */
  String apply(Place place) {
    for (Place name : names) {
      String rest = place.below(name);
      if (rest != null && (rest.isEmpty() || !kept.contains(rest.split("/")[1]))) {
        return staging + rest;
      }
    }
    return null;
  }
}
