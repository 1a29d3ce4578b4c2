package convert

import (
	"strings"
	"testing"
)

func TestWhatHadoopEnvGivesTheJobIsCarried(t *testing.T) {
	inFolderWith(t, map[string]string{
		"conf/hadoop-env.sh": "export JAVA_HOME=/usr/jdk64 REGION=north UNUSED=1 HADOOP_CLASSPATH=/usr/hdp/lib/x.jar\r\n" +
			"HADOOP_OPTS=\"-Xmx1g -Dhdp.version=3.1 -Dhadoop.log.dir=/var/log -Droot=/data $HADOOP_OPTS\"\r\n",
		"conf/core-site.xml":  "<configuration><property><name>a</name><value>${root}/${env.REGION}/${env.JAVA_HOME}</value></property></configuration>",
		"other/hadoop-env.sh": "HADOOP_CLIENT_OPTS=-Djavax.net.ssl.trustStorePassword=hunter2\n",
	})
	t.Setenv("HADOOP_OPTS", "")
	t.Setenv("HADOOP_CLIENT_OPTS", "-Duser.timezone=Asia/Tokyo")
	t.Setenv("HADOOP_CONF_DIR", "conf")
	_, text, notes := converted(t, Options{}, "HADOOP_OPTS=-Dhdp.version=2.6", "hadoop", "jar", "hdfs://nn/etl.jar")
	for _, want := range []string{"value: north", "value: -Dhdp.version=3.1 -Droot=/data -Duser.timezone=Asia/Tokyo -Dhdp.version=2.6"} {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
	if strings.Contains(text, "UNUSED") || strings.Contains(text, "jdk64") || !strings.Contains(notes, "-Dhadoop.log.dir, HADOOP_CLASSPATH") {
		t.Errorf("got:\n%s\n%s", text, notes)
	}

	result, err := Convert([]string{"hadoop", "--config", "other", "jar", "hdfs://nn/etl.jar"}, Options{})
	if err != nil || result.Secret == nil || !strings.Contains(string(result.Secret.Data["HADOOP_OPTS"]), "hunter2") {
		t.Errorf("the password is not in a Secret: %+v, %v", result, err)
	}
}
