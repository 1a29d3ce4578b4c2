package dev.lifeboat.runner;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.StringUtils;

/** Digests a job as YARN would get it. Two attempts get the same digest only for the same work. */
final class YarnFingerprint {
  /** These list files, whose content counts in place of paths that differ from attempt to attempt. */
  private static final List<String> FILE_LISTS =
      Arrays.asList("tmpfiles", "tmpjars", "tmparchives", MRJobConfig.CACHE_FILES, MRJobConfig.CACHE_ARCHIVES);
  /** These say how an attempt runs or logs in, and not what its job computes. */
  private static final Pattern OF_THE_ATTEMPT = Pattern.compile("lifeboat\\..*|fs\\.s3a\\..*|mapreduce\\.local\\..*|mapreduce\\.job\\.jar");

  private final MessageDigest digest = MessageDigest.getInstance("SHA-256");
  private final JobConf conf;

  private YarnFingerprint(JobConf conf) throws NoSuchAlgorithmException {
    this.conf = conf;
  }

  static String of(Submission job) throws Exception {
    YarnFingerprint print = new YarnFingerprint(job.clusterConf(""));
    print.add(job.user.getUserName());
    print.addProperties(job.session.launch.scratch);
    for (String list : FILE_LISTS) {
      print.add(list);
      for (String item : print.conf.getStringCollection(list)) {
        print.addShipped(item);
      }
    }
    if (!job.session.launch.jar.isEmpty()) {
      print.addJar(new File(job.session.launch.jar));
    }
    if (print.conf.getJar() != null) {
      print.addJobJar(new Path(print.conf.getJar()));
    }
    print.addTree(new File(job.folder.toUri().getPath(), "job.split"));
    print.add(job.input.version());
    return StringUtils.byteToHexString(print.digest.digest());
  }

  private void add(String text) {
    digest.update((text.length() + ":" + text).getBytes(StandardCharsets.UTF_8));
  }

  private void addProperties(String scratch) {
    Set<String> names = new TreeSet<>();
    conf.forEach(property -> names.add(property.getKey()));
    for (String name : names) {
      if (!OF_THE_ATTEMPT.matcher(name).matches() && !FILE_LISTS.contains(name)) {
        add(name);
        add(expanded(name).replace(scratch, ""));
      }
    }
  }

  private String expanded(String name) {
    try {
      return String.valueOf(conf.get(name));
    } catch (IllegalStateException refersToItself) {
      return conf.getRaw(name);
    }
  }

  private void addShipped(String item) throws IOException {
    URI uri = URI.create(item);
    Path path = new Path(uri.getScheme(), uri.getAuthority(), uri.getPath());
    add(uri.getFragment() == null ? path.getName() : uri.getFragment());
    if ("file".equals(uri.getScheme())) {
      addTree(new File(uri.getPath()));
    } else {
      addStatus(path);
    }
  }

  private void addJobJar(Path jar) throws IOException {
    String scheme = jar.toUri().getScheme();
    if (scheme == null || scheme.equals("file")) {
      addJar(new File(jar.toUri().getPath()));
    } else {
      addStatus(jar);
    }
  }

  /** YARN itself knows a file on the cluster by its path and time. */
  private void addStatus(Path path) throws IOException {
    FileStatus status = path.getFileSystem(conf).getFileStatus(path);
    add(status.getPath() + " " + status.getLen() + " " + status.getModificationTime());
  }

  /** Streaming packs a new jar for each submission, so its entries' times are left out. */
  private void addJar(File file) throws IOException {
    try (ZipFile jar = new ZipFile(file)) {
      List<? extends ZipEntry> entries = Collections.list(jar.entries());
      entries.sort(Comparator.comparing(ZipEntry::getName));
      for (ZipEntry entry : entries) {
        add(entry.getName());
        addContent(jar.getInputStream(entry));
      }
    }
  }

  private void addTree(File root) throws IOException {
    String[] names = root.list();
    if (names == null) {
      addContent(Files.newInputStream(root.toPath()));
      return;
    }
    Arrays.sort(names);
    add(Arrays.toString(names));
    for (String name : names) {
      addTree(new File(root, name));
    }
  }

  private void addContent(InputStream content) throws IOException {
    long length = 0;
    try (InputStream in = content) {
      byte[] buffer = new byte[8192];
      for (int n; (n = in.read(buffer)) >= 0; length += n) {
        digest.update(buffer, 0, n);
      }
    }
    add(Long.toString(length));
  }
}
