package dev.lifeboat.runner.fs;

import com.google.gson.Gson;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Keeps staging out of a job's sight. The job uses its own name for its output, and the local file
 * system and the HDFS client of this process ask here where each path leads. So absolute paths, and
 * committers with paths of their own, reach the staging folder too. Listings omit Lifeboat's marker.
 */
public final class Redirects {
  /** Carries a job's redirects to the JVMs that run its tasks. */
  public static final String PROPERTY = "lifeboat.java.redirects";

  /** The Go package {@code commit} starts the names of its markers with this. */
  private static final String MARKER_PREFIX = "_lifeboat.v1.";
  private static final Redirect[] NONE = {};
  private static final ThreadLocal<Consumer<Place>> OBSERVER = new ThreadLocal<>();
  private static final ThreadLocal<Boolean> BYPASSED = ThreadLocal.withInitial(() -> false);

  /** Local jobs run one at a time, so these belong to one job. */
  private static volatile Redirect[] active = NONE;
  private static volatile BooleanSupplier appliesToThread = () -> true;

  /** Stands in for a missing file, which a committer would take for a task that wrote nothing. */
  public static final class StagingGone extends IOException {
    private static final long serialVersionUID = 1;

    private StagingGone(File file) {
      super("the staging folder of " + file + " is gone: a later attempt has taken over, or its disk is away");
    }
  }

  private Redirects() {}

  /** Returns the value of {@link #PROPERTY} for these redirects. */
  public static String encode(List<Redirect> redirects) {
    return new Gson().toJson(redirects);
  }

  /** Applies the redirects of a job to this process, in place of any earlier job's. */
  public static void follow(Configuration job) {
    follow(job.getRaw(PROPERTY));
  }

  /** Does the same for a value of {@link #PROPERTY}. Null ends all redirection. */
  public static void follow(String encoded) {
    active = encoded == null ? NONE : new Gson().fromJson(encoded, Redirect[].class);
    appliesToThread = () -> true;
  }

  /** Until the next {@link #follow}, redirects only the threads for which {@code test} is true. */
  public static void restrictTo(BooleanSupplier test) {
    appliesToThread = test;
  }

  /** Runs {@code work} on the files as they really are: nothing is redirected or hidden. */
  public static <T> T bypass(Callable<T> work) throws Exception {
    BYPASSED.set(true);
    try {
      return work.call();
    } finally {
      BYPASSED.remove();
    }
  }

  /** Tells {@code observer} of each place that this thread uses from now on. Null stops that. */
  public static void observe(Consumer<Place> observer) {
    OBSERVER.set(observer);
  }

  /** Returns where {@code path} really is, or null if its file system is not one that can redirect. */
  public static Place locate(Path path, Configuration conf) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    List<Place> used = new ArrayList<>();
    observe(used::add);
    try {
      fs.exists(path);
    } finally {
      observe(null);
    }
    return used.isEmpty() ? null : used.get(0);
  }

  /** Returns the path to use in {@code store} in place of the absolute {@code path}. */
  static String apply(String store, String path) {
    Place place = new Place(store, path);
    Consumer<Place> observer = OBSERVER.get();
    if (observer != null) {
      observer.accept(place);
    }
    for (Redirect redirect : active) {
      String staged = redirect.apply(place);
      if (staged != null && !BYPASSED.get() && appliesToThread.getAsBoolean()) {
        return staged;
      }
    }
    return path;
  }

  /** Must be called before a local file is reported missing. */
  static void checkStagingOf(File missing) throws StagingGone {
    for (Redirect redirect : active) {
      if (!BYPASSED.get() && redirect.hasLost(missing)) {
        throw new StagingGone(missing);
      }
    }
  }

  /** Reports whether listings omit a file of this name. */
  static boolean hides(String name) {
    return name.startsWith(MARKER_PREFIX) && !BYPASSED.get();
  }
}
