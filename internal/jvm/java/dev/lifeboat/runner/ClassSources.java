package dev.lifeboat.runner;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.net.URL;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * Decides which classes each task gets a copy of: all but the JDK's and Hadoop's own. It remembers what it
 * finds for a job's later tasks, since each search goes through every jar.
 */
final class ClassSources {
  private static final ClassLoader JDK = ClassSources.class.getClassLoader().getParent();
  private static final Pattern HADOOP_JAR = Pattern.compile(".*/hadoop-(?!mapreduce-examples)[^/]*\\.jar!/.*");
  /** Hadoop's methods take and return these libraries' types, so a task must see the same ones. */
  private static final Pattern IN_HADOOPS_API = Pattern.compile("(org\\.slf4j|org\\.apache\\.(log4j|logging|commons\\.(logging|cli))|ch\\.qos\\.logback"
      + "|com\\.amazonaws|software\\.amazon)\\..*");
  private static final String RUNNER_JAR = "jar:" + ClassSources.class.getProtectionDomain().getCodeSource().getLocation() + "!/";
  /** These classes of Hadoop's serve Avro, so they must see the task's copy of it. */
  private static final Pattern BOUND_TO_AVRO = Pattern.compile("org\\.apache\\.hadoop\\.(io\\.serializer\\.avro\\..*|fs\\.AvroFSInput)");

  /** The file of a class. */
  static final class Source {
    final URL url;
    private volatile SoftReference<byte[]> kept = new SoftReference<>(null);

    Source(URL url) {
      this.url = url;
    }

    byte[] code() throws IOException {
      byte[] code = kept.get();
      if (code == null) {
        try (InputStream in = url.openStream()) {
          code = IOUtils.toByteArray(in);
        }
        kept = new SoftReference<>(code);
      }
      return code;
    }
  }

  /** Says where each class is, so the order of the class path is this loader's. */
  final ClassLoader loader;
  private final Map<String, Optional<Source>> sources = new ConcurrentHashMap<>();

  ClassSources(ClassLoader loader) {
    this.loader = loader;
  }

  /** Returns null if tasks share the class, or there is none. */
  Source of(String className) {
    Optional<Source> source = sources.get(className);
    if (source == null) {
      source = Optional.ofNullable(search(className)).map(Source::new);
      sources.put(className, source);
    }
    return source.orElse(null);
  }

  private URL search(String name) {
    if (name.startsWith("java.") || IN_HADOOPS_API.matcher(name).matches() || JDK.getResource(fileOf(name)) != null) {
      return null;
    }
    URL source = loader.getResource(fileOf(name));
    if (source == null || source.toString().startsWith(RUNNER_JAR) || name.startsWith("dev.lifeboat.runner.")) {
      return null;
    }
    boolean isHadoops = name.startsWith("org.apache.hadoop.") && HADOOP_JAR.matcher(source.toString()).matches();
    return isHadoops && !BOUND_TO_AVRO.matcher(name).matches() ? null : source;
  }

  static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }
}
