package compat

import (
	"path"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func confOf(settings string) *conf.Conf {
	c := conf.New()
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		c.Set(name, value)
	}
	return c
}

func TestAClustersSiteFilesPass(t *testing.T) {
	c := confOf(`mapreduce.framework.name=yarn mapreduce.map.java.opts=-Xmx2g mapreduce.map.output.compress=true
		mapreduce.map.output.compress.codec=com.hadoop.compression.lzo.LzoCodec io.compression.codecs=com.hadoop.compression.lzo.LzoCodec
		yarn.resourcemanager.scheduler.class=com.example.Scheduler net.topology.node.switch.mapping.impl=com.example.Racks
		mapreduce.job.map.output.collector.class=org.apache.hadoop.mapred.MapTask$MapOutputBuffer
		mapreduce.job.encrypted-intermediate-data=FALSE mapreduce.job.combine.class= my.own.class=Anything`)
	if err := Check(c); err != nil {
		t.Error(err)
	}
}

func TestRefusalsNameTheSetting(t *testing.T) {
	for _, c := range []struct {
		settings, want string
		reason         failure.Reason
	}{
		{"mapred.input.pathFilter.class=com.example.Filter", "mapreduce.input.pathFilter.class=com.example.Filter", failure.NeedsJava},
		{"mapred.input.dir.mappers=/a;B", "multipleinputs", failure.NeedsJava},
		{"mapred.mapper.class=M mapreduce.job.encrypted-intermediate-data=true", "encrypted", failure.Unsupported},
	} {
		if err := Check(confOf(c.settings)); failure.ReasonOf(err) != c.reason || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v", c.settings, err)
		}
	}
}

func TestEveryRuleCanMatch(t *testing.T) {
	for _, s := range table {
		for i, r := range s.rules {
			for name := range strings.FieldsSeq(r.names) {
				example := strings.ReplaceAll(name, "*", "x")
				if _, err := path.Match(name, ""); err != nil || conf.Current(name) != name || ruleFor(example) != &s.rules[i] {
					t.Errorf("%s is malformed, deprecated or hidden by another rule", name)
				}
			}
		}
	}
}
