package dev.lifeboat.runner;

import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.net.URL;
import java.security.Security;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * What a task may change in its JVM. An instance is made before the task starts. Afterwards it puts back
 * what it can, and tells whether the task left anything that the next one could notice.
 */
final class Leftovers {
  private static final String JDK_CLASS = "(java|javax|jdk|sun|com\\.sun)\\..*";
  private static final long THREAD_GRACE_MILLIS = 20;
  /** Java calls childValue whenever a thread of a task makes another, on the thread that makes it. */
  private static final InheritableThreadLocal<Leftovers> WATCHED = new InheritableThreadLocal<Leftovers>() {
    @Override
    protected Leftovers childValue(Leftovers parent) {
      if (parent != null) {
        parent.noteWhoMakesAThread();
      }
      return parent;
    }
  };

  private final Properties properties = (Properties) System.getProperties().clone();
  private final TimeZone zone = TimeZone.getDefault();
  private final Locale locale = Locale.getDefault();
  private final Locale formatLocale = Locale.getDefault(Locale.Category.FORMAT);
  private final Locale displayLocale = Locale.getDefault(Locale.Category.DISPLAY);
  private final InputStream in = System.in;
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private final Thread.UncaughtExceptionHandler uncaught = Thread.getDefaultUncaughtExceptionHandler();
  private final Set<Thread> threads = Threads.ofTasks();
  private final List<Object> onceOnly = onceOnlySettings();
  private final int nativeLibraries = countNativeLibraries();
  private volatile TaskLoader loader;
  private volatile boolean taskMadeAThread;

  Leftovers(TaskLoader loader) {
    this.loader = loader;
  }

  /** Must be called on the task's thread. */
  void watchThisThread() {
    WATCHED.set(this);
  }

  /** Hadoop's clients start threads of their own, which serve later tasks too. */
  private void noteWhoMakesAThread() {
    TaskLoader own = loader;
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String type = frame.getClassName();
      if (!type.startsWith(Leftovers.class.getName()) && !type.matches(JDK_CLASS) && !type.startsWith("org.apache.hadoop.util.")) {
        taskMadeAThread |= own != null && own.hasCopied(type);
        return;
      }
    }
  }

  /** Puts the JVM's settings back, and returns what the task left that cannot be undone, or null. */
  String clear() throws InterruptedException {
    System.setProperties(properties);
    TimeZone.setDefault(zone);
    Locale.setDefault(locale);
    Locale.setDefault(Locale.Category.FORMAT, formatLocale);
    Locale.setDefault(Locale.Category.DISPLAY, displayLocale);
    System.setIn(in);
    System.setOut(out);
    System.setErr(err);
    Thread.setDefaultUncaughtExceptionHandler(uncaught);
    try {
      if (leftAThread()) {
        return "a thread";
      } else if ((nativeLibraries < 0 || countNativeLibraries() != nativeLibraries) && loader.mayCallNativeCode()) {
        return "a native library";
      }
      return onceOnly.equals(onceOnlySettings()) ? null : "a shutdown hook, a URL handler or a security provider";
    } finally {
      loader = null; // Hadoop's threads keep this object.
    }
  }

  private boolean leftAThread() throws InterruptedException {
    Set<Thread> started = Threads.ofTasks();
    started.removeAll(threads);
    boolean left = false;
    for (Thread thread : started) {
      if (taskMadeAThread || Arrays.stream(thread.getStackTrace()).anyMatch(frame -> loader.hasCopied(frame.getClassName()))) {
        thread.join(THREAD_GRACE_MILLIS);
        left |= thread.isAlive();
      }
      if (!left && thread.getContextClassLoader() == loader) {
        thread.setContextClassLoader(loader.getParent());
      }
    }
    return left;
  }

  private static List<Object> onceOnlySettings() {
    Object hooks = staticField("java.lang.ApplicationShutdownHooks", "hooks");
    Set<Object> tasksHooks = new HashSet<>();
    if (hooks instanceof Map) {
      tasksHooks.addAll(((Map<?, ?>) hooks).keySet());
    }
    tasksHooks.removeIf(Leftovers::servesEveryTask);
    List<Object> providers = new ArrayList<>(Arrays.asList(Security.getProviders()));
    providers.removeIf(Leftovers::servesEveryTask);
    return Arrays.asList(tasksHooks, staticField(URL.class.getName(), "factory"), providers.size());
  }

  /** Hadoop and the JDK's log install a few things of their own when first used, as by a task that opens HDFS. */
  private static boolean servesEveryTask(Object installed) {
    String type = installed.getClass().getName();
    return type.startsWith(ShutdownHookManager.class.getName()) || type.startsWith("org.apache.hadoop.security.") || type.startsWith("java.util.logging.");
  }

  /** Returns -1 on a Java that keeps them somewhere else. */
  private static int countNativeLibraries() {
    for (String owner : new String[] {"jdk.internal.loader.NativeLibraries", ClassLoader.class.getName()}) {
      Object names = staticField(owner, "loadedLibraryNames");
      if (names instanceof Collection) {
        return ((Collection<?>) names).size();
      }
    }
    return -1;
  }

  private static Object staticField(String owner, String name) {
    try {
      Field field = Class.forName(owner).getDeclaredField(name);
      field.setAccessible(true);
      return field.get(null);
    } catch (ReflectiveOperationException | RuntimeException notInThisJava) {
      return null;
    }
  }
}
