package dev.lifeboat.runner;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ApplicationClassLoader;

/** Puts a job's jars where its tasks find them, before or after Hadoop's as the job asks. */
final class JobClasses {
  private static final ClassLoader SYSTEM = JobClasses.class.getClassLoader();

  private JobClasses() {}

  /** Returns a loader of the job's own, which leaves the JVM's class path as it is. */
  static ClassLoader loader(URL[] classPath, Configuration conf) {
    if (!comeFirst(conf)) {
      return new URLClassLoader(classPath, SYSTEM);
    }
    return new ApplicationClassLoader(classPath, SYSTEM, Arrays.asList(conf.getTrimmedStrings(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER_SYSTEM_CLASSES)));
  }

  /** Gives a worker the class path of a container, and returns the loader that has the job's classes. */
  static ClassLoader install(JobFile job, Configuration conf) throws IOException {
    if (hasOwnLoader(conf)) {
      return loader(job.classPathUrls(), conf);
    } else if (comeFirst(conf)) {
      return SYSTEM; // The worker was started with the job's jars in front.
    }
    // The worker may have started before the job was known. Java has this method for agents.
    try {
      Method append = SYSTEM.getClass().getDeclaredMethod("appendToClassPathForInstrumentation", String.class);
      append.setAccessible(true);
      for (String entry : job.classPath) {
        append.invoke(SYSTEM, entry);
      }
      System.setProperty("java.class.path", System.getProperty("java.class.path") + File.pathSeparator + String.join(File.pathSeparator, job.classPath));
      // Hadoop has already looked for file systems, and the job's jars may bring more.
      Field looked = FileSystem.class.getDeclaredField("FILE_SYSTEMS_LOADED");
      looked.setAccessible(true);
      looked.set(null, false);
      return SYSTEM;
    } catch (ReflectiveOperationException | RuntimeException unknownJava) {
      return loader(job.classPathUrls(), conf);
    }
  }

  /** Reports whether the job overrides classes of Hadoop's, which only a JVM of its own for each task can honour. */
  static boolean replaceHadoops(List<String> classPath, Configuration conf) throws IOException {
    if (!comeFirst(conf) || hasOwnLoader(conf)) {
      return false;
    }
    for (String entry : classPath) {
      if (new File(entry).isFile() ? holdsHadoopClass(entry) : new File(entry, "org/apache/hadoop").exists()) {
        return true;
      }
    }
    return false;
  }

  private static boolean holdsHadoopClass(String jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar)) {
      return zip.stream().map(ZipEntry::getName)
          .anyMatch(name -> name.startsWith("org/apache/hadoop/") && name.endsWith(".class") && SYSTEM.getResource(name) != null);
    } catch (ZipException notAJar) {
      return false;
    }
  }

  private static boolean hasOwnLoader(Configuration conf) {
    return conf.getBoolean(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, false);
  }

  private static boolean comeFirst(Configuration conf) {
    return hasOwnLoader(conf) || conf.getBoolean(MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST, false);
  }
}
