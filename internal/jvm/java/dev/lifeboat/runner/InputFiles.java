package dev.lifeboat.runner;

import dev.lifeboat.runner.release.Release;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;

/** Remembers the size and time of a job's input files, to tell whether they change before its maps have ended. */
final class InputFiles {
  private static final int TAIL_BYTES = 1024;

  private static final class Version {
    long length;
    long modified;
    /** Stays the same when the file is only added to. Null on a store where that cannot be done. */
    String identity;

    @Override
    public String toString() {
      return length + " " + modified + " " + identity;
    }
  }

  private final JobConf conf;
  private final Map<Path, Version> versions = new TreeMap<>();

  /** Must come before the input is split. Splits that were cut from an earlier file would take a part of its successor. */
  InputFiles(JobConf conf) throws IOException {
    this.conf = conf;
    Map<Path, Map<String, FileStatus>> listings = new HashMap<>();
    try {
      for (Path pattern : inputPatterns()) {
        rememberBelow(pattern.getFileSystem(conf).globStatus(pattern), listings);
      }
    } catch (IOException | RuntimeException e) {
      // An input format may give its input paths any meaning. But it would wait for a dead HDFS all over again.
      if ("HDFSUnavailable".equals(Failure.causeOf(e, null).reason)) {
        throw e;
      }
      versions.clear();
    }
  }

  /** Adds the files that the input format found by itself. Where the splits name all their files, it forgets the others. */
  void follow(List<Splits.Split> splits) throws IOException {
    Set<Path> named = splits.stream().map(split -> split.file).collect(Collectors.toSet());
    boolean someNameNoFile = named.remove(null);
    if (!someNameNoFile) {
      versions.keySet().retainAll(named);
    }
    Map<Path, Map<String, FileStatus>> listings = new HashMap<>();
    for (Path file : named) {
      if (!versions.containsKey(file)) {
        remember(file, listings);
      }
    }
  }

  private List<Path> inputPatterns() {
    List<Path> patterns = new ArrayList<>(Arrays.asList(FileInputFormat.getInputPaths(conf)));
    for (String pathAndFormat : conf.getStringCollection(MultipleInputs.DIR_FORMATS)) {
      patterns.add(new Path(pathAndFormat.split(";")[0]));
    }
    return patterns;
  }

  private void rememberBelow(FileStatus[] entries, Map<Path, Map<String, FileStatus>> listings) throws IOException {
    for (int i = 0; entries != null && i < entries.length; i++) {
      Path path = entries[i].getPath();
      if (path.getName().startsWith("_") || path.getName().startsWith(".")) {
        continue;
      }
      if (entries[i].isDirectory()) {
        rememberBelow(path.getFileSystem(conf).listStatus(path), listings);
      } else {
        remember(path, listings);
      }
    }
  }

  /** Some input formats, such as those that generate their data, name files that do not exist. */
  private void remember(Path file, Map<Path, Map<String, FileStatus>> listings) throws IOException {
    FileStatus status = statusOf(file, listings);
    if (status != null && !status.isDirectory()) {
      Version version = new Version();
      version.length = status.getLen();
      version.modified = status.getModificationTime();
      version.identity = identityOf(file, status, version.length);
      versions.put(file, version);
    }
  }

  /** Returns null for a missing file. One listing serves a whole folder, which spares a store many calls. */
  private FileStatus statusOf(Path file, Map<Path, Map<String, FileStatus>> listings) throws IOException {
    Path folder = file.isRoot() ? file : file.getParent();
    if (!listings.containsKey(folder)) {
      listings.put(folder, list(folder));
    }
    Map<String, FileStatus> listing = listings.get(folder);
    try {
      return listing == null ? file.getFileSystem(conf).getFileStatus(file) : listing.get(file.getName());
    } catch (FileNotFoundException e) {
      return null;
    }
  }

  /** Returns HDFS's number for the file, or a digest of what a local file has just before {@code end}. */
  private String identityOf(Path file, FileStatus status, long end) throws IOException {
    if (!"file".equals(status.getPath().toUri().getScheme())) {
      return Objects.toString(Release.fileId(file.getFileSystem(conf), status), null);
    }
    byte[] tail = new byte[(int) Math.min(TAIL_BYTES, end)];
    try (FSDataInputStream in = end == 0 ? null : file.getFileSystem(conf).open(file, TAIL_BYTES)) {
      if (in != null) {
        in.readFully(end - tail.length, tail);
      }
    } catch (IOException unreadable) {
      return null; // The task that reads the file will say why.
    }
    return MD5Hash.digest(tail).toString();
  }

  /** Returns null for a folder that cannot be listed, whose files may still be readable. */
  private Map<String, FileStatus> list(Path folder) {
    Map<String, FileStatus> listing = new HashMap<>();
    try {
      for (FileStatus entry : folder.getFileSystem(conf).listStatus(folder)) {
        listing.put(entry.getPath().getName(), entry);
      }
    } catch (IOException | UnsupportedOperationException e) {
      return null;
    }
    return listing;
  }

  /** Returns a text that differs if any file does. It is empty if no file is known. */
  String version() {
    return versions.isEmpty() ? "" : MD5Hash.digest(versions.toString()).toString();
  }

  /** A missing file counts only if a task failed, since some mappers move their input away once they have read it. */
  void check(boolean aTaskFailed) throws IOException {
    Map<Path, Map<String, FileStatus>> listings = new HashMap<>();
    for (Map.Entry<Path, Version> file : versions.entrySet()) {
      FileStatus now = statusOf(file.getKey(), listings);
      if (now == null ? aTaskFailed : !holdsWhatItDid(file.getKey(), file.getValue(), now)) {
        throw new Failure("InputChanged", "the input " + file.getKey() + (now == null ? " was removed" : " changed") + " while the job read it", null);
      }
    }
  }

  /** A log that has only grown still holds what its splits describe. */
  private boolean holdsWhatItDid(Path file, Version then, FileStatus now) throws IOException {
    boolean looksTheSame = now.getLen() == then.length && now.getModificationTime() == then.modified;
    if (then.identity == null) {
      return looksTheSame;
    }
    return (looksTheSame || now.getLen() > then.length) && then.identity.equals(identityOf(file, now, then.length));
  }
}
