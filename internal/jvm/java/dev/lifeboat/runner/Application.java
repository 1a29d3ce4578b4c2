package dev.lifeboat.runner;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.apache.hadoop.util.RunJar;

/** The user's code. It stays off the JVM's class path, so that each task can load it afresh. */
final class Application {
  private static final Pattern BUNDLED = Pattern.compile("(classes|lib)/.*");

  final List<URL> classPath = new ArrayList<>();
  final ClassLoader driverLoader;
  final String[] args;
  private final Launch launch;
  private final String mainClass;

  Application(Launch launch) throws IOException {
    this.launch = launch;
    String declared = launch.jar.isEmpty() ? null : declaredMainClass(new File(launch.jar));
    if (declared == null && launch.args.length == 0) {
      throw new Failure("InvalidJob", new File(launch.jar).getName() + " has no Main-Class in its manifest: name the main class after the jar", null);
    }
    mainClass = (declared == null ? launch.args[0] : declared).trim().replace('/', '.');
    args = Arrays.copyOfRange(launch.args, declared == null ? 1 : 0, launch.args.length);
    if (!launch.jar.isEmpty()) {
      classPath.addAll(classPathOf(new File(launch.jar), new File(launch.scratch)));
    }
    for (String library : launch.shipped.get("tmpjars")) {
      classPath.add(new File(URI.create(library).getPath()).toURI().toURL());
    }
    driverLoader = new URLClassLoader(classPath.toArray(new URL[0]));
  }

  private static String declaredMainClass(File jar) throws Failure {
    try (JarFile file = new JarFile(jar)) {
      return file.getManifest() == null ? null : file.getManifest().getMainAttributes().getValue("Main-Class");
    } catch (IOException e) {
      throw new Failure("InvalidJob", jar.getName() + " cannot be read as a jar: " + e.getMessage(), e);
    }
  }

  /** Returns a job jar with the {@code classes} folder and the {@code lib} jars inside it. */
  static List<URL> classPathOf(File jar, File scratch) throws IOException {
    File unpacked = Files.createTempDirectory(scratch.toPath(), "jar").toFile();
    RunJar.unJar(jar, unpacked, BUNDLED);
    List<URL> urls = new ArrayList<>();
    urls.add(jar.toURI().toURL());
    urls.add(new File(unpacked, "classes").toURI().toURL());
    urls.addAll(jarsIn(new File(unpacked, "lib")));
    return urls;
  }

  static List<URL> jarsIn(File folder) throws IOException {
    List<URL> urls = new ArrayList<>();
    File[] jars = folder.listFiles((dir, name) -> name.endsWith(".jar") || name.endsWith(".JAR"));
    if (jars != null) {
      Arrays.sort(jars);
      for (File jar : jars) {
        urls.add(jar.toURI().toURL());
      }
    }
    return urls;
  }

  /** Finds the driver's entry point without running any of its code. */
  Method findMain() throws Failure {
    try {
      Method main = Class.forName(mainClass, false, driverLoader).getMethod("main", String[].class);
      main.setAccessible(true);
      return main;
    } catch (ClassNotFoundException e) {
      if (launch.jar.isEmpty()) {
        throw new Failure("NeedsJava", "Hadoop's class path lacks " + mainClass
            + ": add its jar to LIFEBOAT_HADOOP_CLASSPATH, or use the lifeboat-hadoop image", e);
      }
      throw new Failure("InvalidJob", new File(launch.jar).getName() + " has no class " + mainClass, e);
    } catch (NoSuchMethodException e) {
      throw new Failure("InvalidJob", mainClass + " has no public main method", e);
    } catch (LinkageError e) {
      throw new Failure("InvalidJob", mainClass + " cannot be loaded: " + e, e);
    }
  }
}
