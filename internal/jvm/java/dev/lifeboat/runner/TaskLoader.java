package dev.lifeboat.runner;

import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableFactories;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Loads the user's classes afresh for one task, so that their static fields are the task's own, as
 * they are in a container. Hadoop's classes are shared.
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

  private volatile boolean loadedJdbcDriver;

  TaskLoader(List<URL> classPath) {
    super(classPath.toArray(new URL[0]), TaskLoader.class.getClassLoader());
  }

  /** Makes {@code loader} that of the current thread, which is about to run a task. */
  static void enter(ClassLoader loader, Configuration conf) {
    conf.setClassLoader(loader);
    Thread.currentThread().setContextClassLoader(loader);
    // DriverManager looks for drivers only once in a process, and shares none between loaders.
    if (loader instanceof TaskLoader && ((TaskLoader) loader).findResource("META-INF/services/java.sql.Driver") != null) {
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
        registry.keySet().removeIf(type -> ((Class<?>) type).getClassLoader() == loader);
      }
      ((TaskLoader) loader).removeJdbcDrivers();
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    Class<?> type = super.findClass(name);
    if (Driver.class.isAssignableFrom(type)) {
      loadedJdbcDriver = true;
    }
    return type;
  }

  private void removeJdbcDrivers() {
    if (!loadedJdbcDriver) {
      return;
    }
    String name = DriverRemover.class.getName();
    try {
      byte[] code = IOUtils.toByteArray(getParent().getResource(name.replace('.', '/') + ".class"));
      ((AutoCloseable) defineClass(name, code, 0, code.length).getConstructor().newInstance()).close();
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
