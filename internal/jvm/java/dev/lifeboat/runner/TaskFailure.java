package dev.lifeboat.runner;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileAlreadyExistsException;

/** Why a try failed, and whether the job's own code is to blame. Its counterpart is in messages.go. */
final class TaskFailure {
  private static final int MAX_FRAMES = 12;
  private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com\\.sun)\\..*");
  private static final String MAP_OUTPUT = "dev\\.lifeboat\\.runner\\.shuffle\\.(BatchWriter|Segment|SegmentReader)";
  /** The clients of stores, and the code that reads and writes map output. */
  private static final Pattern STORE = Pattern.compile(
      "(org\\.apache\\.hadoop\\.(hdfs|ipc|fs\\.(s3a|azure|azurebfs|ozone))\\.|com\\.google\\.cloud\\.hadoop\\.|org\\.apache\\.hadoop\\.fs\\.RawLocalFileSystem\\$"
      + "|" + MAP_OUTPUT + ").*");
  private static final Pattern FILE_LAYER = Pattern.compile("(org\\.apache\\.hadoop|dev\\.lifeboat\\.runner)\\.fs\\..*|.*Committer");
  private static final Pattern FORMAT = Pattern.compile(".*(RecordReader|RecordWriter|OutputFormat|Committer).*");
  /** Frames from here outwards are the same for every task. */
  private static final Pattern TASK_FRAME = Pattern.compile("org\\.apache\\.hadoop\\.mapred\\.(Map|Reduce)Task|dev\\.lifeboat\\.runner\\.TaskTry");

  String reason;
  String message;
  String trace;
  /** True for an error that copying the task's classes could have caused. */
  boolean concernsClasses;
  /** True if the task's own input or output could not be reached. A disk that was away for a moment looks like a missing file. */
  boolean concernsFiles;

  TaskFailure(Throwable thrown) {
    Failure.Cause cause = Failure.causeOf(thrown, "TaskFailed");
    reason = cause.reason;
    message = cause.message;
    List<Throwable> chain = new ArrayList<>();
    for (Throwable t = thrown; t != null && !chain.contains(t); t = t.getCause()) {
      chain.add(t);
      concernsFiles |= isAFormatsFileError(t);
      concernsClasses |= t instanceof ClassCastException || t instanceof IllegalAccessException
          || t instanceof LinkageError && !(t instanceof ExceptionInInitializerError);
    }
    if (reason.equals("TaskFailed") && chain.stream().anyMatch(TaskFailure::comesFromAStore) && chain.stream().noneMatch(TaskFailure::isAboutAName)) {
      reason = Failure.UNKNOWN;
    }
    trace = shorten(chain);
  }

  private static boolean comesFromAStore(Throwable t) {
    return t instanceof FSError || t instanceof IOException && isInAStore(t.getStackTrace());
  }

  /** A file that ends too soon or fails its checksum is bad data, and so does not count. */
  private static boolean isAFormatsFileError(Throwable t) {
    List<String> classes = Arrays.stream(t.getStackTrace()).map(StackTraceElement::getClassName)
        .filter(name -> !JDK.matcher(name).matches()).collect(Collectors.toList());
    return t instanceof IOException && !(t instanceof EOFException || t instanceof ChecksumException)
        && !classes.isEmpty() && FILE_LAYER.matcher(classes.get(0)).matches() && classes.stream().anyMatch(FORMAT.asPredicate());
  }

  /** A missing file, or one that is in the way, is the job's own mistake, unless it is a file of map output. */
  private static boolean isAboutAName(Throwable t) {
    return (t instanceof FileNotFoundException || t instanceof FileAlreadyExistsException)
        && Arrays.stream(t.getStackTrace()).noneMatch(frame -> frame.getClassName().matches(MAP_OUTPUT));
  }

  /** Reports whether the innermost call that is not the JDK's or Hadoop's plumbing belongs to a store. */
  static boolean isInAStore(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      if (STORE.matcher(frame.getClassName()).matches()) {
        return true;
      } else if (!JDK.matcher(frame.getClassName()).matches()
          && !frame.getClassName().matches("(org\\.apache\\.(hadoop\\.(net|io|util|fs|security|thirdparty)|http)|com\\.amazonaws|software\\.amazon)\\..*")) {
        return false;
      }
    }
    return false;
  }

  /** Names every exception, with the frames of the innermost one. */
  private static String shorten(List<Throwable> chain) {
    List<String> lines = new ArrayList<>();
    for (Throwable t : chain) {
      boolean onlyRepeatsItsCause = t.getCause() != null && t.getCause().toString().equals(t.getMessage());
      if (!onlyRepeatsItsCause) {
        lines.add((lines.isEmpty() ? "" : "caused by ") + Failure.withoutTrace(t));
      }
    }
    StackTraceElement[] frames = chain.get(chain.size() - 1).getStackTrace();
    for (StackTraceElement frame : Arrays.copyOf(frames, Math.min(frames.length, MAX_FRAMES))) {
      lines.add("  at " + Failure.show(frame));
      if (TASK_FRAME.matcher(frame.getClassName()).matches()) {
        break;
      }
    }
    return String.join("\n", lines);
  }
}
