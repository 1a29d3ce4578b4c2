package convert

import (
	"strings"
	"testing"
)

func TestAJobThatCouldFindNoNameNodeIsNoted(t *testing.T) {
	inFolderWith(t, map[string]string{
		"site/core-site.xml": "<configuration><property><name>fs.defaultFS</name><value>hdfs://prod</value></property></configuration>",
	})
	const readme = "hadoop jar hdfs:///apps/etl.jar com.example.Etl /logs /report"
	for _, c := range []struct {
		command string
		options Options
		noted   bool
	}{
		{command: readme, noted: true},
		{command: "mapred streaming -input s3a://b/in -output hdfs:/out", noted: true},
		{command: "hadoop distcp hdfs:///a s3a://b/a", noted: true},
		{command: "mapred streaming -files hdfs:///map.py -input s3a://b/in -output s3a://b/out", noted: true},
		{command: "hadoop jar hdfs://nn:8020/etl.jar hdfs://nn:8020/logs"},
		{command: "mapred streaming -fs hdfs://nn -input hdfs:///in -output hdfs:///out"},
		{command: "hadoop --config site jar hdfs:///apps/etl.jar /logs /report"},
		{command: readme, options: Options{HadoopConfigMap: "site"}},
		{command: readme, options: Options{Class: "etl"}},
	} {
		if _, _, notes := converted(t, c.options, strings.Fields(c.command)...); strings.Contains(notes, "names no NameNode") != c.noted {
			t.Errorf("%s with %+v has the notes %q", c.command, c.options, notes)
		}
	}
}

func TestAClassStandsForThisMachinesSettings(t *testing.T) {
	inFolderWith(t, map[string]string{"site/core-site.xml": "<configuration/>"})
	t.Setenv("HADOOP_CONF_DIR", "site")
	options := Options{Class: "etl", Flags: []string{"--placement", "Local", "--standby-mapping", "hdfs://prod/=s3a://copy/"}}
	m, text, notes := converted(t, options, "mapred", "streaming", "-input", "hdfs://prod/in", "-output", "/out")
	if spec := m.Jobs[0].Spec; spec.ClassName != "etl" || spec.Placement != "Local" || len(spec.Hadoop.StandbyMappings) != 1 ||
		len(m.ConfigMaps)+len(spec.Pod.Env)+len(spec.Conf) > 0 || notes != "" {
		t.Errorf("%s\n%s", notes, text)
	}
}
