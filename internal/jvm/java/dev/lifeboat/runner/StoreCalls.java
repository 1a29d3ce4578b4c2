package dev.lifeboat.runner;

import dev.lifeboat.runner.fs.Redirects;
import dev.lifeboat.runner.release.Release;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.security.PrivilegedExceptionAction;
import java.util.Arrays;
import java.util.Base64;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/** The file operations that publishing needs, for outputs that only Hadoop's own client can reach. */
final class StoreCalls {
  private static final class Request {
    /** The job whose user and settings reach the store. */
    int id;
    String path;
    String to;
    /** Base64. Only tokens and markers pass this way. */
    String content;
  }

  private static final class Entry {
    final String name;
    final boolean isDir;
    final long size;
    final long modifiedMillis;

    Entry(FileStatus status) {
      name = status.getPath().getName();
      isDir = status.isDirectory();
      size = status.getLen();
      modifiedMillis = status.getModificationTime();
    }
  }

  private interface Operation {
    Object apply(FileSystem fs, Path path, Request request) throws IOException;
  }

  private StoreCalls() {}

  static void register(Channel channel) {
    handle(channel, "stat", (fs, path, r) -> new Entry(fs.getFileStatus(path)));
    handle(channel, "list", (fs, path, r) -> Arrays.stream(fs.listStatus(path)).map(Entry::new).toArray());
    handle(channel, "mkdir", (fs, path, r) -> require(fs.mkdirs(path), "create " + path));
    handle(channel, "remove", (fs, path, r) -> require(fs.delete(path, true) || !fs.exists(path), "remove " + path));
    handle(channel, "removeEmpty", StoreCalls::removeEmpty);
    handle(channel, "anchor", (fs, path, r) -> anchor(fs.resolvePath(path), fs.getConf()));
    handle(channel, "write", StoreCalls::write);
    handle(channel, "rename", StoreCalls::rename);
  }

  private static void handle(Channel channel, String name, Operation operation) {
    channel.handle("store." + name, Request.class, request -> {
      Submission job = Submission.byId(request.id);
      Path path = new Path(request.path);
      return job.user.doAs((PrivilegedExceptionAction<Object>) () ->
          Redirects.bypass(() -> operation.apply(path.getFileSystem(job.asSubmitted), path, request)));
    });
  }

  /** The folder must be named in the store that holds it: viewfs hides what is asked here. */
  private static String anchor(Path folder, Configuration conf) throws IOException {
    FileSystem fs = folder.getFileSystem(conf);
    FileStatus status = fs.getFileStatus(folder);
    if (Release.allowsSnapshots(fs, status)) {
      return "a snapshot root";
    } else if (status.isEncrypted() && !fs.getFileStatus(folder.getParent()).isEncrypted()) {
      return "the root of an encryption zone";
    }
    return fs.getQuotaUsage(folder).getQuota() > 0 || fs.getQuotaUsage(folder).getSpaceQuota() > 0 ? "a folder with a quota" : "";
  }

  /** Leaves a folder that is not empty after all, for the output policy to judge. */
  private static Object removeEmpty(FileSystem fs, Path folder, Request request) throws IOException {
    return fs.listStatus(folder).length == 0 && fs.delete(folder, false);
  }

  private static Object write(FileSystem fs, Path path, Request request) throws IOException {
    // create would make a missing folder again, and so undo a fence.
    fs.getFileStatus(path.getParent());
    try (OutputStream out = fs.create(path)) {
      out.write(Base64.getDecoder().decode(request.content));
    }
    return null;
  }

  /** FileSystem.rename would move the source into a folder that exists, so the store's own is used. */
  private static Object rename(FileSystem fs, Path path, Request request) throws IOException {
    Path from = fs.resolvePath(path);
    Path to = new Path(request.to);
    to = new Path(fs.resolvePath(to.getParent()), to.getName());
    if (from.toUri().getScheme().equals("file")) {
      return require(new File(from.toUri().getPath()).renameTo(new File(to.toUri().getPath())), "rename " + from + " to " + to);
    }
    FileContext.getFileContext(from.toUri(), fs.getConf()).rename(from, to, Options.Rename.OVERWRITE);
    return null;
  }

  private static Object require(boolean done, String action) throws IOException {
    if (!done) {
      throw new IOException("could not " + action);
    }
    return null;
  }
}
