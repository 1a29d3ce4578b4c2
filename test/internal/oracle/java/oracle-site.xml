<?xml version="1.0"?>
<!-- Defaults that make small jobs quick. A job's own -D overrides them. -->
<configuration>
  <property><name>fs.file.impl</name><value>QuickFileSystem</value></property>
  <property><name>hadoop.tmp.dir</name><value>${java.io.tmpdir}/hadoop</value></property>
  <property><name>mapreduce.jobtracker.staging.root.dir</name><value>${java.io.tmpdir}/staging</value></property>
  <property><name>mapreduce.client.completion.pollinterval</name><value>5</value></property>
  <property><name>mapreduce.client.progressmonitor.pollinterval</name><value>5</value></property>
  <property><name>mapreduce.task.io.sort.mb</name><value>4</value></property>
  <property><name>mapreduce.job.maps</name><value>1</value></property>
</configuration>
