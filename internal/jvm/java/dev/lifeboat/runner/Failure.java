package dev.lifeboat.runner;

import dev.lifeboat.runner.fs.Redirects;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** An error with one of the reasons that the Go package {@code failure} names. */
final class Failure extends IOException {
  static final String UNKNOWN = "Error";
  private static final long serialVersionUID = 1;

  /** A failure as it crosses the channel. */
  static final class Cause {
    String reason;
    String message;
    /** Set when a file was not found. */
    boolean notExist;
  }

  final String reason;

  Failure(String reason, String message, Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  /** Explains {@code thrown} by its root exception. Its reason is {@code otherwise} if no other fits. */
  static Cause causeOf(Throwable thrown, String otherwise) {
    Cause cause = new Cause();
    cause.notExist = thrown instanceof FileNotFoundException;
    List<Throwable> chain = new ArrayList<>();
    for (Throwable t = thrown; t != null && !chain.contains(t); t = t.getCause()) {
      if (t instanceof Failure) {
        cause.reason = ((Failure) t).reason;
        cause.message = t.getMessage();
        return cause;
      }
      chain.add(t);
    }
    Throwable root = chain.get(chain.size() - 1);
    cause.reason = otherwise;
    cause.message = withoutTrace(root) + origin(root.getStackTrace());
    for (Throwable t : chain) {
      String reason = reasonOf(t);
      if (reason != null) {
        cause.reason = reason;
        cause.message = withoutTrace(t) + (reason.equals("NeedsJava") ? ": add hadoop-aws and its libraries to LIFEBOAT_HADOOP_CLASSPATH" : "");
        break;
      }
    }
    return cause;
  }

  /** Leaves out the server's stack trace, which the message of a remote exception ends with. */
  static String withoutTrace(Throwable t) {
    return t.toString().split("\n\tat ", 2)[0];
  }

  /** Goes by names and text, because a server's exception arrives inside a RemoteException. */
  private static String reasonOf(Throwable t) {
    String text = t.toString();
    String type = text.split(":", 2)[0];
    if (t instanceof OutOfMemoryError) {
      return "OutOfMemory";
    } else if (t instanceof Redirects.StagingGone) {
      return "Fenced";
    } else if (type.contains("InvalidInputException")) {
      return "InputMissing";
    } else if (type.contains("mapred.FileAlreadyExistsException")) {
      return "OutputExists";
    } else if (type.contains("SafeModeException")) {
      return "HDFSSafeMode";
    } else if (type.contains("BlockMissingException")) {
      return "HDFSMissingBlock";
    } else if (type.contains("QuotaExceededException") || text.contains("No space left on device")) {
      return "DiskFull";
    } else if (type.contains("KerberosAuthException") || text.contains("Client cannot authenticate via")) {
      return "LoginRefused";
    } else if (type.contains("AccessControlException") || type.contains("AccessDeniedException") || text.endsWith("(Permission denied)")) {
      return "Forbidden";
    } else if (text.contains("Read-only file system")) {
      return "ReadOnly";
    } else if (type.contains("counters.LimitExceededException")) {
      return "LimitExceeded";
    } else if (type.contains("UnsupportedFileSystemException")) {
      return "Unsupported";
    } else if (t instanceof ClassNotFoundException && text.contains("S3AFileSystem")) {
      return "NeedsJava";
    } else if (isNetwork(type) && passesThrough(t, "org.apache.hadoop.hdfs.")) {
      return "HDFSUnavailable";
    }
    return null;
  }

  private static boolean isNetwork(String type) {
    return type.startsWith("java.net.") || type.contains("ConnectTimeoutException") || type.contains("StandbyException");
  }

  private static boolean passesThrough(Throwable t, String packagePrefix) {
    for (StackTraceElement frame : t.getStackTrace()) {
      if (frame.getClassName().startsWith(packagePrefix)) {
        return true;
      }
    }
    return false;
  }

  /** Leaves out the class loader, which Java names in some frames and not in others. */
  static String show(StackTraceElement frame) {
    return frame.toString().replaceFirst("^app//", "");
  }

  /** Names the innermost frame of the job's own code, which is where a person starts to look. */
  static String origin(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      if (!frame.getClassName().matches("(java|javax|jdk|sun|com\\.sun|dev\\.lifeboat\\.runner|org\\.apache\\.hadoop)\\..*")) {
        return " at " + show(frame);
      }
    }
    return "";
  }
}
