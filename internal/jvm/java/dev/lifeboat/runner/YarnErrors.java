package dev.lifeboat.runner;

import java.io.EOFException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.security.auth.login.LoginException;
import javax.security.sasl.SaslException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.ipc.RetriableException;
import org.apache.hadoop.ipc.StandbyException;
import org.apache.hadoop.security.AccessControlException;
import org.ietf.jgss.GSSException;

/** Tells a cluster that is silent from one that says no. Only the first is an outage. */
final class YarnErrors {
  static final String UNAVAILABLE = "YARNUnavailable";

  private YarnErrors() {}

  /** Returns e as a Failure when its causes give a reason, and otherwise e itself. */
  static Exception classify(Exception e) {
    if (e instanceof Failure) {
      return e;
    }
    List<Throwable> causes = causes(e);
    // First, because a login that fails for want of a connection was not refused.
    boolean silent =
        has(
            causes,
            SocketException.class,
            SocketTimeoutException.class,
            UnknownHostException.class,
            EOFException.class,
            StandbyException.class,
            RetriableException.class);
    if (silent || mentions(causes, "Name node is in safe mode")) {
      return new Failure(UNAVAILABLE, describe(e), null);
    }
    if (has(causes, SaslException.class, GSSException.class, LoginException.class)
        || mentions(causes, "authentication is not enabled", "cannot authenticate via", "SIMPLE auth")) {
      return new Failure("LoginRefused", "the login was refused: " + describe(e), null);
    }
    if (has(causes, AccessControlException.class)) {
      return new Failure("Forbidden", describe(e), null);
    }
    return e;
  }

  /** The innermost message, without Hadoop's wrappers or a server's stack trace. */
  static String describe(Throwable e) {
    String text = e.getClass().getSimpleName();
    for (Throwable cause : causes(e)) {
      if (cause instanceof SocketTimeoutException) {
        return "timed out"; // Its own message describes a Java channel at length.
      }
      if (cause.getMessage() != null) {
        text = cause.getMessage();
      }
    }
    return text.split("\n", 2)[0].replaceFirst(";? For more details see: .*", "").trim();
  }

  private static List<Throwable> causes(Throwable e) {
    List<Throwable> causes = new ArrayList<>();
    for (Throwable cause = e; cause != null && !causes.contains(cause); cause = cause.getCause()) {
      causes.add(cause);
    }
    return causes;
  }

  private static boolean has(List<Throwable> causes, Class<?>... kinds) {
    for (Throwable cause : causes) {
      Throwable actual =
          cause instanceof RemoteException ? ((RemoteException) cause).unwrapRemoteException() : cause;
      if (Arrays.stream(kinds).anyMatch(kind -> kind.isInstance(actual))) {
        return true;
      }
    }
    return false;
  }

  private static boolean mentions(List<Throwable> causes, String... phrases) {
    return causes.stream().anyMatch(c -> Arrays.stream(phrases).anyMatch(c.toString()::contains));
  }
}
