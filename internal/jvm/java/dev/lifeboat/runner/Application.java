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
import org.apache.hadoop.util.ApplicationClassLoader;
import org.apache.hadoop.util.RunJar;
import org.apache.hadoop.util.StringUtils;

/** The user's code. It stays off the JVM's class path, so that each task can load it afresh. */
final class Application {
  private static final Pattern BUNDLED = Pattern.compile("(classes|lib)/.*");

  /** What tasks get of the jar and of -libjars. */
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
    List<URL> driverPath = new ArrayList<>();
    if (!launch.jar.isEmpty()) {
      // As under hadoop jar, the unpacked jar comes first, so that the driver's resources are plain files.
      File jar = new File(launch.jar);
      File unpacked = unpack(jar, new File(launch.scratch), isSet(RunJar.HADOOP_CLIENT_SKIP_UNJAR) ? BUNDLED : RunJar.MATCH_ANY);
      driverPath.add(unpacked.toURI().toURL());
      classPath.addAll(entriesOf(jar, unpacked));
    }
    for (String library : launch.shipped.get("tmpjars")) {
      classPath.add(new File(URI.create(library).getPath()).toURI().toURL());
    }
    driverPath.addAll(classPath);
    boolean isolated = !launch.jar.isEmpty() && isSet(RunJar.HADOOP_USE_CLIENT_CLASSLOADER);
    driverLoader = isolated ? isolatingLoader(driverPath) : new URLClassLoader(driverPath.toArray(new URL[0]));
  }

  private static boolean isSet(String variable) {
    return Boolean.parseBoolean(System.getenv(variable));
  }

  /** Returns a loader that prefers the user's classes to those of Hadoop's libraries. */
  private static ClassLoader isolatingLoader(List<URL> driverPath) throws IOException {
    for (String entry : StringUtils.getStringCollection(System.getenv(RunJar.HADOOP_CLASSPATH), File.pathSeparator)) {
      File file = new File(entry);
      driverPath.addAll(file.getName().equals("*") ? jarsIn(file.getParentFile()) : Arrays.asList(file.toURI().toURL()));
    }
    String shared = System.getenv(RunJar.HADOOP_CLIENT_CLASSLOADER_SYSTEM_CLASSES);
    return new ApplicationClassLoader(driverPath.toArray(new URL[0]), Application.class.getClassLoader(),
        Arrays.asList(StringUtils.getTrimmedStrings(shared)));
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
    return entriesOf(jar, unpack(jar, scratch, BUNDLED));
  }

  private static File unpack(File jar, File scratch, Pattern entries) throws IOException {
    File unpacked = Files.createTempDirectory(scratch.toPath(), "jar").toFile();
    RunJar.unJar(jar, unpacked, entries);
    return unpacked;
  }

  private static List<URL> entriesOf(File jar, File unpacked) throws IOException {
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
