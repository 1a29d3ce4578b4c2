<?xml version="1.0" encoding="UTF-8"?>
<!-- Lists what a jar needs for s3a: paths, beside Hadoop's client, for hack/hadoop-jars. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.lifeboat</groupId>
  <artifactId>s3a-jars</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-aws</artifactId>
      <version>${hadoop.version}</version>
      <exclusions>
        <exclusion><groupId>software.amazon.awssdk</groupId><artifactId>bundle</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Since 3.4, Hadoop names a bundle of every AWS service, of over 600 MB. These are the parts that S3A calls. -->
    <profile>
      <id>sdk-modules</id>
      <activation><property><name>aws.version</name></property></activation>
      <dependencies>
        <dependency><groupId>software.amazon.awssdk</groupId><artifactId>s3</artifactId><version>${aws.version}</version></dependency>
        <dependency><groupId>software.amazon.awssdk</groupId><artifactId>s3-transfer-manager</artifactId><version>${aws.version}</version></dependency>
        <dependency><groupId>software.amazon.awssdk</groupId><artifactId>sts</artifactId><version>${aws.version}</version></dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
