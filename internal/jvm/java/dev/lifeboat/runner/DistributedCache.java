package dev.lifeboat.runner;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.task.JobContextImpl;

/** Fetches a job's cache files and archives. The lifeboat process unpacks and links them. */
final class DistributedCache {
  /** Where Hadoop's parser leaves -files, -libjars and -archives. */
  static final List<String> TO_UPLOAD = Arrays.asList("tmpfiles", "tmpjars", "tmparchives");

  private static final class Archive {
    String file;
    String name;
  }

  private static final class Link {
    String folder;
    List<Archive> archives = new ArrayList<>();
  }

  private final JobConf conf;
  private final File folder;
  private final Set<String> names = new HashSet<>();
  private final List<File> libraries = new ArrayList<>();
  private final Link link = new Link();

  private DistributedCache(JobConf conf, File folder) {
    this.conf = conf;
    this.folder = folder;
    link.folder = folder.getPath();
  }

  static File folderOf(LocalPlan plan) {
    return new File(plan.scratch, "cache");
  }

  /** Puts the cache in the working folder, and returns what it adds to a task's class path. */
  static List<URL> localize(LocalJob job) throws IOException {
    File folder = Files.createDirectory(folderOf(job.plan).toPath()).toFile();
    DistributedCache cache = new DistributedCache(job.conf, folder);
    cache.addGenericOptions();
    JobContext context = new JobContextImpl(job.conf, job.submission.jobId);
    cache.fetch(context.getCacheArchives(), context.getArchiveClassPaths(), true);
    cache.fetch(context.getCacheFiles(), context.getFileClassPaths(), false);
    job.submission.session.channel.call("cache.link", cache.link);

    List<URL> classPath = new ArrayList<>();
    for (File library : cache.libraries) {
      classPath.add(library.toURI().toURL());
    }
    // A container's class path has its working folder, and every jar in it.
    classPath.add(folder.toURI().toURL());
    classPath.addAll(Application.jarsIn(folder));
    return classPath;
  }

  /** Adds them to the cache from where they are, which saves the copy that an upload would make. */
  private void addGenericOptions() throws IOException {
    for (String property : TO_UPLOAD) {
      for (String item : conf.getStringCollection(property)) {
        URI uri = parse(item);
        append(property.equals("tmparchives") ? MRJobConfig.CACHE_ARCHIVES : MRJobConfig.CACHE_FILES, uri.toString().replace(",", "%2C"));
        if (property.equals("tmpjars")) {
          append(MRJobConfig.CLASSPATH_FILES, uri.getPath());
        }
      }
    }
  }

  private void append(String property, String item) {
    String list = conf.get(property, "");
    conf.set(property, list.isEmpty() ? item : list + "," + item);
  }

  /** Hadoop's parser does not encode the folder that it was started in. */
  private static URI parse(String item) throws IOException {
    try {
      return new URI(item);
    } catch (URISyntaxException notEncoded) {
      String[] pathAndName = item.split("#", 2);
      URI path = new Path(pathAndName[0]).toUri();
      try {
        return new URI(path.getScheme(), path.getAuthority(), path.getPath(), null, pathAndName.length > 1 ? pathAndName[1] : null);
      } catch (URISyntaxException e) {
        throw new Failure("InvalidJob", "cannot ship " + item + ": " + e.getMessage(), e);
      }
    }
  }

  private void fetch(URI[] uris, Path[] onClassPath, boolean areArchives) throws IOException {
    List<String> fetched = new ArrayList<>();
    for (int i = 0; uris != null && i < uris.length; i++) {
      Path source = new Path(uris[i].getScheme(), uris[i].getAuthority(), uris[i].getPath());
      String name = uris[i].getFragment() == null ? source.getName() : uris[i].getFragment();
      File target = new File(folder, name);
      if (!target.toPath().normalize().startsWith(folder.toPath())) {
        throw new Failure("InvalidJob", "the cache name of " + uris[i] + " leaves the working folder", null);
      }
      // As on YARN, the first to claim a name has it.
      if (names.add(name)) {
        copy(source, areArchives ? archive(source, name) : target);
      }
      fetched.add(target.getPath());
      for (int j = 0; onClassPath != null && j < onClassPath.length; j++) {
        if (onClassPath[j].toUri().getPath().equals(uris[i].getPath())) {
          libraries.add(target);
        }
      }
    }
    if (!fetched.isEmpty()) {
      conf.set(areArchives ? MRJobConfig.CACHE_LOCALARCHIVES : MRJobConfig.CACHE_LOCALFILES, String.join(",", fetched));
    }
  }

  /** Returns where to put an archive until it is unpacked. Its own name tells its format. */
  private File archive(Path source, String name) throws IOException {
    File file = Files.createTempDirectory(folder.getParentFile().toPath(), "archive").resolve(source.getName()).toFile();
    Archive archive = new Archive();
    archive.file = file.getPath();
    archive.name = name;
    link.archives.add(archive);
    return file;
  }

  private void copy(Path source, File target) throws IOException {
    Files.createDirectories(target.getParentFile().toPath());
    try {
      FileUtil.copy(source.getFileSystem(conf), source, target, false, conf);
    } catch (FileNotFoundException e) {
      throw new Failure("InputMissing", "the cache file " + source + " cannot be read: " + e.getMessage(), e);
    }
    target.setExecutable(true);
  }
}
