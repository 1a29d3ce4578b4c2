package dev.lifeboat.runner.fs;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * Hadoop's local file system with path mappings and {@link Redirects} applied. It writes no .crc files,
 * and starts no chmod or ls process for each file.
 */
public final class PlainLocalFileSystem extends LocalFileSystem {
  /**
   * Under "file", Hadoop would add up every thread's bytes, behind one lock, twice for each record
   * that a task reads or writes.
   */
  public static final String STATISTICS_SCHEME = "plainfile";

  private static volatile Path callerFolder;
  private static volatile BooleanSupplier inTask;
  private static volatile List<Mapping> mappings;

  /** {@code caller} is the folder in which the command was typed, where the driver's relative paths start. */
  public static void configure(String caller, BooleanSupplier isTaskThread, List<Mapping> all) {
    callerFolder = new Path("file", null, caller);
    inTask = isTaskThread;
    mappings = all.stream().filter(mapping -> mapping.startsOn("file")).collect(Collectors.toList());
  }

  /** Hadoop makes one for each user. */
  public PlainLocalFileSystem() {
    super(new Raw());
  }

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    super.initialize(name, conf);
    setVerifyChecksum(false);
    setWriteChecksum(false);
  }

  /** The caller will write this file with java.io, which knows nothing of redirects. */
  @Override
  public Path startLocalOutput(Path output, Path temporary) {
    return new Path(null, null, pathToFile(output).getPath());
  }

  private static final class Raw extends RawLocalFileSystem {
    private static final Path TASK_FOLDER = new Path("file", null, System.getProperty("user.dir"));
    private static final String ATTRIBUTES = "unix:size,isDirectory,lastModifiedTime,lastAccessTime,mode,uid,gid";
    /** The names of users and groups, which Java would look up for each file. */
    private static final Map<String, String> NAMES = new ConcurrentHashMap<>();

    private Path driverFolder = callerFolder;
    private long blockSize;
    private boolean isDefault;

    @Override
    public void initialize(URI name, Configuration conf) throws IOException {
      super.initialize(URI.create(STATISTICS_SCHEME + ":///"), conf);
      blockSize = getDefaultBlockSize(TASK_FOLDER);
      isDefault = "file".equals(getDefaultUri(conf).getScheme());
    }

    /** A task's own folder is where its cache files are. */
    @Override
    public Path getWorkingDirectory() {
      return inTask.getAsBoolean() ? TASK_FOLDER : driverFolder;
    }

    @Override
    public void setWorkingDirectory(Path folder) {
      driverFolder = makeQualified(folder);
    }

    @Override
    public Path makeQualified(Path path) {
      return super.makeQualified(absolute(path));
    }

    /**
     * On a cluster, a task's relative paths lead to its own folder on the local file system, and to the
     * driver's folder on the default one. Where the two are one, what the task's folder holds decides.
     */
    private Path absolute(Path path) {
      if (path.isAbsolute()) {
        return path;
      }
      String first = path.toUri().getPath().split("/")[0];
      boolean isTasks = inTask.getAsBoolean()
          && (!isDefault || !first.equals("tmp") && new File(TASK_FOLDER.toUri().getPath(), first).exists());
      return new Path(isTasks ? TASK_FOLDER : driverFolder, path);
    }

    @Override
    public File pathToFile(Path path) {
      return new File(Redirects.apply(Place.LOCAL, mapped(absolute(path)).getPath()));
    }

    private File mapped(Path path) {
      for (Mapping mapping : mappings) {
        Path mapped = mapping.apply(makeQualified(path));
        if (mapped != null) {
          return super.pathToFile(mapped);
        }
      }
      return super.pathToFile(path);
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      Map<String, Object> file;
      String owner;
      String group;
      try {
        java.nio.file.Path local = pathToFile(path).toPath();
        file = Files.readAttributes(local, ATTRIBUTES);
        owner = nameOf(local, file, "uid", "owner");
        group = nameOf(local, file, "gid", "group");
      } catch (InvalidPathException e) {
        throw new IOException("Java cannot spell the name " + path + " because this machine has no C.UTF-8 locale: install it (Debian: libc-bin)");
      } catch (FileSystemException e) {
        if (e instanceof NoSuchFileException || "Not a directory".equals(e.getReason())) {
          Redirects.checkStagingOf(pathToFile(path));
          throw new FileNotFoundException("File " + path + " does not exist");
        }
        throw e;
      }
      URI qualified = makeQualified(path).toUri();
      return new FileStatus((Long) file.get("size"), (Boolean) file.get("isDirectory"), 1, blockSize,
          ((FileTime) file.get("lastModifiedTime")).toMillis(), ((FileTime) file.get("lastAccessTime")).toMillis(),
          new FsPermission((short) ((Integer) file.get("mode") & 01777)), owner, group, new Path("file", null, qualified.getPath()));
    }

    private static String nameOf(java.nio.file.Path file, Map<String, Object> attributes, String id, String name) throws IOException {
      if (!NAMES.containsKey(id + attributes.get(id))) {
        attributes = Files.readAttributes(file, "unix:" + id + "," + name);
        NAMES.put(id + attributes.get(id), attributes.get(name).toString());
      }
      return NAMES.get(id + attributes.get(id));
    }

    @Override
    public FSDataOutputStream create(Path path, FsPermission permission, boolean overwrite, int bufferSize, short replication, long block,
        Progressable progress) throws IOException {
      // A buffer of one byte lets every write through.
      FSDataOutputStream file = super.create(path, permission, overwrite, Math.min(1, bufferSize), replication, block, progress);
      return new FSDataOutputStream(new SyncableOutput(file, bufferSize), null);
    }

    /** Sorted, as on HDFS. A name that Java cannot spell is an error: Hadoop would skip the file. */
    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
      FileStatus status = getFileStatus(path);
      if (!status.isDirectory()) {
        return new FileStatus[] {status};
      }
      String[] names = pathToFile(path).list();
      if (names == null) {
        throw new IOException("cannot list " + path + " (Permission denied)");
      }
      Arrays.sort(names);
      List<FileStatus> entries = new ArrayList<>();
      for (String name : names) {
        if (Redirects.hides(name)) {
          continue;
        }
        try {
          entries.add(getFileStatus(new Path(path, new Path(null, null, name))));
        } catch (FileNotFoundException e) {
          if (name.indexOf('\uFFFD') >= 0) {
            throw new IOException(path + " holds a file whose name is not UTF-8: " + name);
          }
        }
      }
      return entries.toArray(new FileStatus[0]);
    }

    /** A folder that holds nothing but a marker can be deleted as the empty one that the job sees. */
    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      String[] names = recursive ? null : pathToFile(path).list();
      return super.delete(path, recursive || names != null && names.length > 0 && Arrays.stream(names).allMatch(Redirects::hides));
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      Set<PosixFilePermission> allowed = EnumSet.noneOf(PosixFilePermission.class);
      for (PosixFilePermission bit : PosixFilePermission.values()) {
        if ((permission.toShort() & 0400 >> bit.ordinal()) != 0) {
          allowed.add(bit);
        }
      }
      Files.setPosixFilePermissions(pathToFile(path).toPath(), allowed);
    }

    /** Leaves a new folder as the umask, default ACLs and a set-group-id parent make it. */
    @Override
    protected boolean mkOneDirWithMode(Path path, File folder, FsPermission permission) throws IOException {
      return permission == null ? folder.mkdir() : super.mkOneDirWithMode(path, folder, permission);
    }
  }
}
