package dev.lifeboat.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.net.URL;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.Credentials;

/**
 * A job as the driver's JVM describes it to the lifeboat process and to the workers. It is a file of
 * JSON, because Hadoop's XML cannot hold every character. Its counterpart is in messages.go.
 */
final class JobFile {
  String jobId;
  String user;
  /** Unexpanded, so that secrets stay in the environment. */
  final Map<String, String> properties = new HashMap<>();
  /** The job's own jars and folders, in order. */
  final List<String> classPath = new ArrayList<>();
  /** The folder of the job's cache files. */
  String cache;
  /** Where Hadoop's client put the splits and job.xml. */
  String submitFolder;
  final List<Splits.Split> splits = new ArrayList<>();
  /** Stands for the names, sizes and times of the input files. Empty if they are not known. */
  String inputVersion;
  /** True if the job's jars come before Hadoop's and hold some of Hadoop's own classes. */
  boolean replacesHadoopClasses;
  private String credentials;

  static JobFile read(String path) throws IOException {
    try (Reader in = Files.newBufferedReader(new File(path).toPath(), UTF_8)) {
      return new Gson().fromJson(in, JobFile.class);
    }
  }

  void write(File file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file.toPath(), UTF_8)) {
      out.write(new Gson().toJson(this));
    }
  }

  void setConf(JobConf conf, Credentials ofUser) throws IOException {
    conf.forEach(property -> properties.put(property.getKey(), property.getValue()));
    Credentials all = new Credentials(conf.getCredentials());
    all.mergeAll(ofUser);
    DataOutputBuffer bytes = new DataOutputBuffer();
    all.writeTokenStorageToStream(bytes);
    credentials = Base64.getEncoder().encodeToString(Arrays.copyOf(bytes.getData(), bytes.getLength()));
  }

  JobConf conf() throws IOException {
    Configuration resource = new Configuration(false);
    properties.forEach(resource::set);
    // As with job.xml on a cluster, a resource that a task adds later beats these values.
    JobConf conf = new JobConf(false);
    conf.addResource(resource);
    conf.size(); // Reads the resource now, and not once for each task's copy.
    conf.getCredentials().readTokenStorageStream(new DataInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(credentials))));
    return conf;
  }

  URL[] classPathUrls() throws IOException {
    URL[] urls = new URL[classPath.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = new File(classPath.get(i)).toURI().toURL();
    }
    return urls;
  }

  String jobXml() {
    return new Path("file", null, submitFolder + "/job.xml").toString();
  }
}
