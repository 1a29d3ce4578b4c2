package hdfs

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

func TestNameNodes(t *testing.T) {
	c := conf.New()
	for name, value := range map[string]string{
		"dfs.nameservices":                "prod, lone",
		"dfs.ha.namenodes.prod":           "\n  a,\n  b\n",
		"dfs.namenode.rpc-address.prod.a": " one:8020 ",
		"dfs.namenode.rpc-address.prod.b": "two",
		"dfs.namenode.rpc-address.lone":   "three:9000",
	} {
		c.Set(name, value)
	}
	for authority, want := range map[string][]string{
		"prod": {"one:8020", "two:8020"}, "prod:8020": {"one:8020", "two:8020"},
		"lone": {"three:9000"}, "host": {"host:8020"}, "host:9000": {"host:9000"}, "[::1]": {"[::1]:8020"},
	} {
		if got, err := nameNodesOf(c, authority); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v; want %q", authority, got, err, want)
		}
	}
	if got := clusterOf(c, []string{"two:8020"}); got != "one:8020" {
		t.Errorf("the second NameNode's cluster is %s", got)
	}
}

func TestUmask(t *testing.T) {
	for text, want := range map[string]fs.FileMode{"022": 0o022, " 0077\n": 0o077, "2": 0o002, "u=rwx,g=rx,o=": 0o027, "a=rwx,o=r": 0o003} {
		if got, err := parseUmask(text); got != want || err != nil {
			t.Errorf("%q: %o, %v; want %o", text, got, err, want)
		}
	}
	for _, text := range []string{"", "089", "1777", "u+z", "x=r"} {
		if got, err := parseUmask(text); err == nil {
			t.Errorf("%q was read as %o", text, got)
		}
	}
}
