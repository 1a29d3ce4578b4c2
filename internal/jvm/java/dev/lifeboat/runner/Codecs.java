package dev.lifeboat.runner;

import dev.lifeboat.runner.release.Release;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Makes up for codecs that a cluster's nodes have and this machine lacks. */
final class Codecs {
  /** A default resource that lists the site's codecs without the absent ones. */
  static final String SETTINGS = "lifeboat-codecs.xml";
  private static final String LIST = "io.compression.codecs";

  private static final ClassLoader HADOOP = CompressionCodec.class.getClassLoader();
  /** The site's list, and what the driver is shown in its place. Both are null if nothing is absent. */
  private static volatile String siteList;
  private static volatile String shownList;

  private Codecs() {}

  /** Puts codecs in pure Java in the place of those of Hadoop's that cannot work. It must come before any use of a codec. */
  static void provideSpares() throws IOException {
    if (!has(HADOOP, "io.airlift.compress.zstd.ZstdHadoopStreams")) {
      return;
    }
    for (String codec : new String[] {"ZStandardCodec", "SnappyCodec", "Lz4Codec"}) {
      try {
        if (Release.lacksNativeCode(codec)) {
          Release.defineBeside(CompressionCodec.class, IOUtils.toByteArray(Codecs.class.getResource(codec + ".spare")));
        }
      } catch (ReflectiveOperationException e) {
        throw new IOException("cannot provide a " + codec, e);
      }
    }
  }

  /** Drops absent codecs from every Configuration that is made from now on. Hadoop would fail on them even for plain text. */
  static void hideAbsent(ClassLoader driver, File settingsFolder) throws IOException {
    Configuration site = new Configuration();
    site.setClassLoader(driver);
    String present = withoutAbsent(site);
    if (present == null) {
      return;
    }
    siteList = site.get(LIST);
    shownList = present;
    Configuration shown = new Configuration(false);
    shown.set(LIST, present);
    try (OutputStream out = new FileOutputStream(new File(settingsFolder, SETTINGS))) {
      shown.writeXml(out);
    }
  }

  /** Gives a job the site's list back: YARN's nodes, or the job's own libraries, may have the codecs. */
  static void restore(Configuration job) {
    if (shownList != null && shownList.equals(job.get(LIST, ""))) {
      job.set(LIST, siteList);
    }
  }

  /** Lets a job run on this machine without the codecs that it names but need not use. */
  static void dropAbsent(Configuration job, Overrides overrides) {
    String present = withoutAbsent(job);
    if (present != null) {
      overrides.set(LIST, present);
    }
    if (isAbsentLzo(job, job.getTrimmed(MRJobConfig.MAP_OUTPUT_COMPRESS_CODEC, ""))) {
      overrides.set(MRJobConfig.MAP_OUTPUT_COMPRESS, "false");
    }
  }

  /** Returns the list of codecs without the absent ones, or null if there are none. */
  private static String withoutAbsent(Configuration conf) {
    if (conf.getTrimmedStringCollection(LIST).stream().noneMatch(codec -> isAbsentLzo(conf, codec))) {
      return null;
    }
    return conf.getTrimmedStringCollection(LIST).stream().filter(codec -> !isAbsentLzo(conf, codec)).collect(Collectors.joining(","));
  }

  /** Only LZO may go, because MissingLzo refuses its files. Those of an unknown codec would be read as text. */
  private static boolean isAbsentLzo(Configuration conf, String codec) {
    return codec.matches(".*\\.Lzop?Codec") && !has(conf.getClassLoader(), codec);
  }

  private static boolean has(ClassLoader loader, String className) {
    return loader.getResource(ClassSources.fileOf(className)) != null;
  }
}
