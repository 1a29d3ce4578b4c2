package dev.lifeboat.runner;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.UnknownHostException;

/** Hadoop refuses to submit a job from a machine whose own name does not resolve. */
final class HostName {
  private HostName() {}

  /** Answers that one look-up with the loopback address, through the cache that Java keeps of it. */
  static void makeResolvable() throws Failure {
    try {
      InetAddress.getLocalHost();
    } catch (UnknownHostException unknown) {
      try {
        Field cache = InetAddress.class.getDeclaredField("cachedLocalHost");
        Constructor<?> entry = cache.getType().getDeclaredConstructor(String.class, InetAddress.class);
        Field expiry = cache.getType().getDeclaredField("expiryTime");
        cache.setAccessible(true);
        entry.setAccessible(true);
        expiry.setAccessible(true);
        Object loopback = entry.newInstance("localhost", InetAddress.getLoopbackAddress());
        expiry.setLong(loopback, System.nanoTime() + Long.MAX_VALUE / 2);
        cache.set(null, loopback);
      } catch (ReflectiveOperationException | RuntimeException e) {
        throw new Failure("DriverFailed", "this machine's name does not resolve (" + unknown.getMessage() + "): add it to /etc/hosts", e);
      }
    }
  }
}
