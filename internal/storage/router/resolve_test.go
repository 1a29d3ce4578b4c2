package router_test

import (
	"os"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
)

// open takes properties as name=value, with m for lifeboat.path.mapping.
func open(properties string) (storage.FS, error) {
	c := conf.New()
	for _, property := range strings.Fields(properties) {
		name, value, _ := strings.Cut(property, "=")
		if rest, ok := strings.CutPrefix(name, "m."); ok {
			name = "lifeboat.path.mapping." + rest
		}
		c.Set(name, value)
	}
	s, err := settings.Read(c)
	if err != nil {
		return nil, err
	}
	return router.Open(s)
}

func TestResolve(t *testing.T) {
	t.Setenv("HADOOP_USER_NAME", "etl")
	here, _ := os.Getwd()
	const prod = "fs.defaultFS=hdfs://prod/ "
	const mapped = prod + "m.0.from=hdfs://prod/logs m.0.to=file:///backup m.1.from=/logs/old/ m.1.to=s3a://cold "
	for _, c := range []struct{ properties, name, want string }{
		{"", "in", "file:" + here + "/in"},
		{"", "./a:b", "file:" + here + "/a:b"},
		{"", "/a//b/../c/", "file:/a/c"},
		{"", "FILE:///a b/100%25#x?y", "file:/a b/100%25#x?y"},
		{"", "file://localhost/a", "file:/a"},
		{"", "s3a://bucket", "s3a://bucket/"},
		{"fs.defaultFS=file:///", "/a/{b,c/d}*", "file:/a/{b,c/d}*"},
		{prod, "/logs", "hdfs://prod/logs"},
		{prod, "hdfs:///logs", "hdfs://prod/logs"},
		{prod, "hdfs://other:9000/logs", "hdfs://other:9000/logs"},
		{prod, "file:/a", "file:/a"},
		{prod, "in", "hdfs://prod/user/etl/in"},
		{prod + "lifeboat.kerberos.principal=batch/host@REALM", "in", "hdfs://prod/user/batch/in"},
		{"fs.default.name=nn:9000", "/in", "hdfs://nn:9000/in"},
		{mapped, "/logs", "file:/backup"},
		{mapped, "hdfs://PROD:8020/logs/2026-*/a", "file:/backup/2026-*/a"},
		{mapped, "/logs/old/a", "s3a://cold/a"},
		{mapped, "/logs2", "hdfs://prod/logs2"},
		{mapped, "hdfs://other/logs", "hdfs://other/logs"},
		{prod + "m.0.from=hdfs://prod m.0.to=file:/mnt", "in", "file:/mnt/user/etl/in"},
	} {
		fs, err := open(c.properties)
		storetest.Must(t, err)
		if got, err := fs.Resolve(c.name); err != nil || got.String() != c.want {
			t.Errorf("with %s, %s is %s, %v; want %s", c.properties, c.name, got, err, c.want)
		}
	}
}

func TestBadPathsAreRefusedWithoutTheirSecrets(t *testing.T) {
	fs, err := open("")
	storetest.Must(t, err)
	for _, name := range []string{"", "file:relative", "12:30.log", ":/a", "file://data/in", "s3a://key:hunter2@b/x", "s3a://key:hunter2/x@b/x"} {
		_, err := fs.Resolve(name)
		storetest.WantReason(t, err, failure.InvalidJob)
		if strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the secret is in %q", err)
		}
	}
}

func TestBadMappingsAreRefused(t *testing.T) {
	for _, properties := range []string{
		"m.0.from=/a",
		"m.0.from=/a m.0.to=/a/copy",
		"m.0.from=/a m.0.to=/b m.1.from=/b m.1.to=/c",
		"m.0.from=/a m.0.to=/b m.1.from=/a/ m.1.to=/c",
		"m.1.from=/a m.1.to=/b",
		"fs.defaultFS=/no/scheme",
	} {
		_, err := open(properties)
		storetest.WantReason(t, err, failure.InvalidJob)
	}
}

// None of these gets as far as a connection.
func TestStoresThatCannotBeSetUpSayWhy(t *testing.T) {
	for _, c := range []struct {
		properties, name string
		reason           failure.Reason
		want             string
	}{
		{"", "viewfs://all/logs", failure.NeedsJava, "viewfs"},
		{"", "gs://bucket/logs", failure.NeedsJava, "gs:"},
		{"fs.hdfs.impl=org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme", "hdfs:///logs", failure.NeedsJava, "fs.hdfs.impl"},
		{"", "hdfs:///logs", failure.InvalidJob, "fs.defaultFS"},
		{"dfs.ha.namenodes.prod=a", "hdfs://prod/logs", failure.InvalidJob, "dfs.namenode.rpc-address.prod.a"},
		{"", "s3a:///logs", failure.InvalidJob, "bucket"},
	} {
		fs, err := open(c.properties)
		storetest.Must(t, err)
		path, err := fs.Resolve(c.name)
		storetest.Must(t, err)
		_, err = fs.Stat(t.Context(), path)
		if failure.ReasonOf(err) != c.reason || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s naming %s", c.name, err, c.reason, c.want)
		}
	}
}
