package dev.lifeboat.runner.fs;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.ContentSummary;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileChecksum;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.FsStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.Progressable;

/**
 * Stands in for a scheme that has path mappings. The job sees the paths that it asked for. The real
 * file system is opened only for a path that no mapping covers, since it is probably down.
 */
public final class MappedFileSystem extends FileSystem {
  private static volatile List<Mapping> mappings;

  private URI uri;
  private Path workingFolder;
  private FileSystem original;

  /** A path in the store that really holds it. */
  private static final class Target {
    final FileSystem fs;
    final Path path;

    Target(FileSystem fs, Path path) {
      this.fs = fs;
      this.path = path;
    }
  }

  /** Sets the mappings of the whole process. The first that covers a path applies. */
  public static void configure(List<Mapping> all) {
    mappings = all;
  }

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    uri = new Path(name.getScheme(), name.getAuthority(), "/").toUri();
    super.initialize(uri, conf);
    setConf(conf);
    workingFolder = new Path(new Path(uri), "user/" + UserGroupInformation.getCurrentUser().getShortUserName());
  }

  private Target target(Path path) throws IOException {
    Path qualified = path.makeQualified(uri, workingFolder);
    Mapping mapping = mappingOf(qualified);
    if (mapping == null) {
      return new Target(original(), qualified);
    }
    Path mapped = mapping.apply(qualified);
    return new Target(mapped.getFileSystem(getConf()), mapped);
  }

  private static Mapping mappingOf(Path qualified) {
    return mappings.stream().filter(mapping -> mapping.apply(qualified) != null).findFirst().orElse(null);
  }

  private synchronized FileSystem original() throws IOException {
    if (original == null) {
      String property = "fs." + uri.getScheme() + ".impl";
      Configuration conf = new Configuration(getConf());
      conf.unset(property);
      if (uri.getScheme().equals("hdfs")) {
        conf.set(property, RedirectingHdfs.class.getName());
      } else if (uri.getScheme().equals("s3a")) {
        // It is the one scheme here that Hadoop finds by a default setting and not as a service.
        conf.set(property, "org.apache.hadoop.fs.s3a.S3AFileSystem");
      }
      original = FileSystem.newInstance(uri, conf);
    }
    return original;
  }

  @Override
  public URI getUri() {
    return uri;
  }

  @Override
  public String getScheme() {
    return uri.getScheme();
  }

  /** Null tells Hadoop that there is no delegation token to fetch. */
  @Override
  public String getCanonicalServiceName() {
    return null;
  }

  /** The default would look the host up, and compare ports that a mapped store does not have. */
  @Override
  protected void checkPath(Path path) {}

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    Target target = target(path);
    FileStatus status = target.fs.getFileStatus(target.path);
    status.setPath(makeQualified(path));
    return status;
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    Target target = target(path);
    FileStatus[] entries = target.fs.listStatus(target.path);
    for (FileStatus entry : entries) {
      boolean isItself = entry.getPath().toUri().getPath().equals(target.path.toUri().getPath());
      entry.setPath(makeQualified(isItself ? path : new Path(path, new Path(null, null, entry.getPath().getName()))));
    }
    return entries;
  }

  @Override
  public BlockLocation[] getFileBlockLocations(FileStatus file, long start, long length) throws IOException {
    Target target = target(file.getPath());
    return target.fs.getFileBlockLocations(target.path, start, length);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    Target target = target(path);
    return target.fs.open(target.path, bufferSize);
  }

  /** Replication and block size are the target's: the caller's came from this class's defaults. */
  @Override
  public FSDataOutputStream create(Path path, FsPermission permission, boolean overwrite, int bufferSize,
      short replication, long blockSize, Progressable progress) throws IOException {
    Target target = target(path);
    return target.fs.create(target.path, permission, overwrite, bufferSize,
        target.fs.getDefaultReplication(target.path), target.fs.getDefaultBlockSize(target.path), progress);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) throws IOException {
    Target target = target(path);
    return target.fs.append(target.path, bufferSize, progress);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    Target source = target(from);
    Target target = target(to);
    if (source.fs.getUri().equals(target.fs.getUri())) {
      return source.fs.rename(source.path, target.path);
    }
    return FileUtil.copy(source.fs, source.path, target.fs, target.path, true, false, getConf());
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    Target target = target(path);
    return target.fs.delete(target.path, recursive);
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    Target target = target(path);
    return target.fs.mkdirs(target.path, permission);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    Target target = target(path);
    target.fs.setPermission(target.path, permission);
  }

  @Override
  public void setOwner(Path path, String user, String group) throws IOException {
    Target target = target(path);
    target.fs.setOwner(target.path, user, group);
  }

  @Override
  public void setTimes(Path path, long modified, long accessed) throws IOException {
    Target target = target(path);
    target.fs.setTimes(target.path, modified, accessed);
  }

  @Override
  public boolean setReplication(Path path, short replication) throws IOException {
    Target target = target(path);
    return target.fs.setReplication(target.path, replication);
  }

  @Override
  public boolean truncate(Path path, long length) throws IOException {
    Target target = target(path);
    // Hadoop's local file system can truncate only beneath its layer of checksums.
    FileSystem fs = target.fs instanceof PlainLocalFileSystem ? ((PlainLocalFileSystem) target.fs).getRaw() : target.fs;
    return fs.truncate(target.path, length);
  }

  @Override
  public FileChecksum getFileChecksum(Path path, long length) throws IOException {
    Target target = target(path);
    return target.fs.getFileChecksum(target.path, length);
  }

  @Override
  public ContentSummary getContentSummary(Path path) throws IOException {
    Target target = target(path);
    return target.fs.getContentSummary(target.path);
  }

  @Override
  public FsStatus getStatus(Path path) throws IOException {
    Target target = target(path == null ? new Path(uri) : path);
    return target.fs.getStatus(target.path);
  }

  /** The usual trash is in the user's home. If no mapping covers that, a mapped folder has a trash of its own. */
  @Override
  public Path getTrashRoot(Path path) {
    Path usual = super.getTrashRoot(path);
    Mapping covering = mappingOf(makeQualified(path));
    return covering == null || mappingOf(usual) != null ? usual : new Path(covering.root(), ".Trash");
  }

  @Override
  public Path getWorkingDirectory() {
    return workingFolder;
  }

  @Override
  public void setWorkingDirectory(Path folder) {
    workingFolder = folder.makeQualified(uri, workingFolder);
  }

  @Override
  public synchronized void close() throws IOException {
    super.close();
    if (original != null) {
      original.close();
      original = null;
    }
  }
}
