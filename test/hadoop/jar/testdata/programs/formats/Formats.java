package formats;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.apache.orc.TypeDescription;
import org.apache.orc.mapred.OrcStruct;
import org.apache.orc.mapreduce.OrcInputFormat;
import org.apache.orc.mapreduce.OrcOutputFormat;
import org.apache.parquet.example.data.simple.SimpleGroupFactory;
import org.apache.parquet.hadoop.example.ExampleInputFormat;
import org.apache.parquet.hadoop.example.ExampleOutputFormat;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Counts words into avro/, parquet/ and orc/, and turns each of those back into text, in FORMAT-text/. */
public class Formats extends Configured implements Tool {
  static final Schema AVRO = SchemaBuilder.record("Count").fields().requiredString("word").requiredInt("n").endRecord();
  static final MessageType PARQUET = MessageTypeParser.parseMessageType("message count { required binary word (UTF8); required int32 n; }");
  static final String ORC = "struct<word:string,n:int>";

  public static class Words extends Mapper<LongWritable, Text, Text, IntWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      for (String word : line.toString().split(" ")) {
        context.write(new Text(word), new IntWritable(1));
      }
    }
  }

  public static class Count extends Reducer<Text, IntWritable, Object, Object> {
    @Override
    protected void reduce(Text word, Iterable<IntWritable> ones, Context context) throws IOException, InterruptedException {
      int n = 0;
      for (IntWritable one : ones) {
        n += one.get();
      }
      switch (context.getJobName()) {
        case "avro":
          context.write(new AvroKey<GenericRecord>(new GenericRecordBuilder(AVRO).set("word", word.toString()).set("n", n).build()), NullWritable.get());
          break;
        case "parquet":
          context.write(null, new SimpleGroupFactory(PARQUET).newGroup().append("word", word.toString()).append("n", n));
          break;
        default:
          OrcStruct row = (OrcStruct) OrcStruct.createValue(TypeDescription.fromString(ORC));
          row.setAllFields(word, new IntWritable(n));
          context.write(NullWritable.get(), row);
      }
    }
  }

  public static class Print extends Mapper<Object, Object, Text, NullWritable> {
    @Override
    protected void map(Object key, Object value, Context context) throws IOException, InterruptedException {
      context.write(new Text((key instanceof AvroKey ? key : value).toString().replace('\n', ' ')), NullWritable.get());
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    Job avro = writer("avro", AvroKeyOutputFormat.class);
    AvroJob.setOutputKeySchema(avro, AVRO);
    Job parquet = writer("parquet", ExampleOutputFormat.class);
    ExampleOutputFormat.setSchema(parquet, PARQUET);
    Job orc = writer("orc", OrcOutputFormat.class);
    orc.getConfiguration().set("orc.mapred.output.schema", ORC);
    for (Job job : new Job[] {avro, parquet, orc,
        reader("avro", AvroKeyInputFormat.class), reader("parquet", ExampleInputFormat.class), reader("orc", OrcInputFormat.class)}) {
      if (!job.waitForCompletion(false)) {
        return 1;
      }
    }
    return 0;
  }

  private Job writer(String name, Class<? extends OutputFormat> format) throws IOException {
    Job job = newJob("text", name, Words.class, IntWritable.class);
    job.setReducerClass(Count.class);
    job.setNumReduceTasks(2);
    job.setOutputFormatClass(format);
    return job;
  }

  private Job reader(String name, Class<? extends InputFormat> format) throws IOException {
    Job job = newJob(name, name + "-text", Print.class, NullWritable.class);
    job.setInputFormatClass(format);
    return job;
  }

  private Job newJob(String input, String output, Class<? extends Mapper> mapper, Class<?> value) throws IOException {
    Job job = Job.getInstance(getConf(), output);
    job.setJarByClass(Formats.class);
    job.setMapperClass(mapper);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(value);
    FileInputFormat.addInputPath(job, new Path(input));
    FileOutputFormat.setOutputPath(job, new Path(output));
    return job;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new Formats(), args));
  }
}
