package hdfs

import (
	"cmp"
	"io/fs"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	defaultPort   = "8020"
	umaskProperty = "fs.permissions.umask-mode"
)

// clusterSettings are what the site files say about one cluster.
type clusterSettings struct {
	nameNodes []string
	// replication and blockSize are 0 to follow the NameNode.
	replication, blockSize int64
	umask                  fs.FileMode

	connectTimeout, nameNodeTimeout, dataNodeTimeout time.Duration
}

func readSettings(c *conf.Conf, authority string) (s clusterSettings, err error) {
	// These put a table of mount points behind hdfs: paths.
	if class := c.Get("fs.hdfs.impl", ""); strings.Contains(class, "View") {
		return s, failure.New(failure.NeedsJava, "fs.hdfs.impl is %s, which only Hadoop's own client can follow", class)
	}
	if strings.TrimSpace(os.Getenv("HADOOP_PROXY_USER")) != "" {
		return s, failure.New(failure.NeedsJava, "HADOOP_PROXY_USER is set, and only Hadoop's own client can act for another user")
	}
	var errs [8]error
	s.nameNodes, errs[0] = nameNodesOf(c, authority)
	s.replication, errs[1] = c.Int("dfs.replication", 0)
	s.blockSize, errs[2] = c.Size("dfs.blocksize", 0)
	s.umask, errs[3] = parseUmask(c.Get(umaskProperty, "022"))
	s.connectTimeout, errs[4] = c.Timeout("ipc.client.connect.timeout", 20*time.Second)
	s.nameNodeTimeout, errs[5] = c.Timeout("ipc.client.rpc-timeout.ms", time.Minute)
	s.dataNodeTimeout, errs[6] = c.Timeout("dfs.client.socket-timeout", time.Minute)
	if s.replication < 0 || s.blockSize%512 != 0 {
		errs[7] = failure.New(failure.InvalidJob, "dfs.replication must be positive, and dfs.blocksize a multiple of 512")
	}
	return s, cmp.Or(errs[:]...)
}

// nameNodesOf returns the addresses behind a name service or a host.
func nameNodesOf(c *conf.Conf, authority string) ([]string, error) {
	if authority == "" {
		return nil, failure.New(failure.InvalidJob, "an hdfs: path names no NameNode, and fs.defaultFS is not on HDFS")
	}
	service := strings.TrimSuffix(authority, ":"+defaultPort)
	var addresses []string
	for _, id := range c.Strings("dfs.ha.namenodes." + service) {
		name := "dfs.namenode.rpc-address." + service + "." + id
		address := strings.TrimSpace(c.Get(name, ""))
		if address == "" {
			return nil, failure.New(failure.InvalidJob, "the name service %s lists the NameNode %s, but %s is not set", service, id, name)
		}
		addresses = append(addresses, withPort(address))
	}
	if addresses == nil {
		addresses = []string{withPort(strings.TrimSpace(c.Get("dfs.namenode.rpc-address."+service, authority)))}
	}
	return addresses, nil
}

func withPort(address string) string {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return address + ":" + defaultPort
	}
	return address
}

// clusterOf returns one address that stands for the cluster behind nameNodes,
// whether they came from its name service or name just one of its members.
func clusterOf(c *conf.Conf, nameNodes []string) string {
	for _, service := range c.Strings("dfs.nameservices") {
		if members, _ := nameNodesOf(c, service); slices.Contains(members, nameNodes[0]) {
			return members[0]
		}
	}
	return nameNodes[0]
}

// parseUmask reads 027, or the same as the permissions that remain: u=rwx,g=rx,o=.
func parseUmask(text string) (fs.FileMode, error) {
	text = strings.TrimSpace(text)
	if octal, err := strconv.ParseUint(text, 8, 9); err == nil {
		return fs.FileMode(octal), nil
	}
	var allowed fs.FileMode
	for clause := range strings.SplitSeq(text, ",") {
		who, what, ok := strings.Cut(strings.TrimSpace(clause), "=")
		if !ok || strings.Trim(who, "ugoa") != "" || strings.Trim(what, "rwx") != "" {
			return 0, failure.New(failure.InvalidJob, "%s is %q, which is neither like 022 nor like u=rwx,g=rx,o=", umaskProperty, text)
		}
		var classes, rights fs.FileMode
		for _, class := range cmp.Or(who, "a") {
			classes |= map[rune]fs.FileMode{'u': 0o700, 'g': 0o070, 'o': 0o007, 'a': 0o777}[class]
		}
		for _, right := range what {
			rights |= map[rune]fs.FileMode{'r': 0o444, 'w': 0o222, 'x': 0o111}[right]
		}
		allowed = allowed&^classes | classes&rights
	}
	return 0o777 &^ allowed, nil
}
