package dev.lifeboat.runner;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Manifest;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableFactories;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Gives one task a copy of its own of every class that it uses, so that static fields and the caches of
 * libraries are new, as in a new JVM. {@link ClassSources} says which those are.
 */
final class TaskLoader extends URLClassLoader {
  private static final List<Map<?, ?>> REGISTRIES = new ArrayList<>();

  static {
    registerAsParallelCapable();
    addRegistry(ReflectionUtils.class, "CONSTRUCTOR_CACHE");
    addRegistry(WritableComparator.class, "comparators");
    addRegistry(WritableFactories.class, "CLASS_TO_FACTORY");
  }

  /** DriverManager lets a class remove only the JDBC drivers that its own loader sees. */
  public static final class DriverRemover implements AutoCloseable {
    @Override
    public void close() throws SQLException {
      for (Driver driver : Collections.list(DriverManager.getDrivers())) {
        if (driver.getClass().getClassLoader() == getClass().getClassLoader()) {
          DriverManager.deregisterDriver(driver);
        }
      }
    }
  }

  private final ClassSources sources;
  private final Map<String, Class<?>> copies = new ConcurrentHashMap<>();
  private final Set<String> packages = ConcurrentHashMap.newKeySet();

  TaskLoader(ClassSources sources) {
    super(new URL[0], sources.loader);
    this.sources = sources;
  }

  /** Makes {@code loader} that of the current thread, which is about to run a task. */
  static void enter(ClassLoader loader, Configuration conf) {
    conf.setClassLoader(loader);
    Thread.currentThread().setContextClassLoader(loader);
    // DriverManager looks for drivers only once in a process, and shares none between loaders.
    if (loader instanceof TaskLoader && loader.getResource("META-INF/services/java.sql.Driver") != null) {
      ServiceLoader.load(Driver.class, loader).forEach(registeredItself -> {});
    }
  }

  /** Takes the task's classes out of everything that outlives it, so that they can be unloaded. */
  static void leave(Configuration conf) {
    ClassLoader loader = conf.getClassLoader();
    if (loader instanceof TaskLoader) {
      conf.setClassLoader(loader.getParent());
      Thread.currentThread().setContextClassLoader(loader.getParent());
      for (Map<?, ?> registry : REGISTRIES) {
        registry.entrySet().removeIf(
            entry -> ((Class<?>) entry.getKey()).getClassLoader() == loader || entry.getValue().getClass().getClassLoader() == loader);
      }
      ((TaskLoader) loader).removeJdbcDrivers();
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      ClassSources.Source source = sources.of(name);
      try {
        return source == null ? getParent().loadClass(name) : copy(name, source);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  private Class<?> copy(String name, ClassSources.Source source) throws IOException {
    URLConnection connection = source.url.openConnection();
    byte[] code = source.code();
    URL entry;
    if (connection instanceof JarURLConnection) {
      entry = ((JarURLConnection) connection).getJarFileURL();
      definePackageOf(name, (JarURLConnection) connection);
    } else {
      entry = new URL(source.url, "./" + name.replaceAll("[^.]*\\.", "../").replaceAll("[^/]*$", ""));
    }
    Class<?> type = defineClass(name, code, 0, code.length, new CodeSource(entry, (CodeSigner[]) null));
    copies.put(name, type);
    return type;
  }

  /** Libraries read their own version from their package, which gets it from the jar's manifest. */
  private void definePackageOf(String className, JarURLConnection jar) throws IOException {
    String name = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    Manifest manifest = name.isEmpty() || !packages.add(name) ? null : jar.getManifest();
    try {
      if (manifest != null) {
        definePackage(name, manifest, jar.getJarFileURL());
      }
    } catch (IllegalArgumentException alreadyDefined) {
      // Java 8 also counts the parent's packages, which come from the same manifest.
    }
  }

  boolean hasCopied(String className) {
    return copies.containsKey(className);
  }

  /** Reports whether any of the task's classes may have a native method. */
  boolean mayCallNativeCode() {
    try {
      for (Class<?> type : copies.values()) {
        for (Method method : type.getDeclaredMethods()) {
          if (Modifier.isNative(method.getModifiers())) {
            return true;
          }
        }
      }
      return false;
    } catch (LinkageError cannotTell) {
      return true;
    }
  }

  private void removeJdbcDrivers() {
    if (copies.values().stream().noneMatch(Driver.class::isAssignableFrom)) {
      return;
    }
    String name = DriverRemover.class.getName();
    try {
      URL file = DriverRemover.class.getResource("/" + ClassSources.fileOf(name));
      ((AutoCloseable) copy(name, new ClassSources.Source(file)).getConstructor().newInstance()).close();
    } catch (Exception e) {
      System.err.println("lifeboat: a task's JDBC driver stays in memory: " + e);
    }
  }

  private static void addRegistry(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      REGISTRIES.add((Map<?, ?>) field.get(null));
    } catch (ReflectiveOperationException e) {
      System.err.println("lifeboat: finished tasks' classes may stay in memory: " + e);
    }
  }
}
