package hdfs

import (
	"cmp"
	"io/fs"
	"net"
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
	if s.nameNodes, err = nameNodesOf(c, authority); err != nil {
		return s, err
	}
	if s.replication, err = c.Int("dfs.replication", 0); err != nil {
		return s, err
	}
	if s.blockSize, err = c.Size("dfs.blocksize", 0); err != nil {
		return s, err
	}
	if s.replication < 0 || s.blockSize%512 != 0 {
		return s, failure.New(failure.InvalidJob, "dfs.replication must be positive, and dfs.blocksize a multiple of 512")
	}
	if s.umask, err = parseUmask(c.Get(umaskProperty, "022")); err != nil {
		return s, err
	}
	for name, timeout := range map[string]*time.Duration{
		"ipc.client.connect.timeout": &s.connectTimeout,
		"ipc.client.rpc-timeout.ms":  &s.nameNodeTimeout,
		"dfs.client.socket-timeout":  &s.dataNodeTimeout,
	} {
		if *timeout, err = c.Duration(name, 0, time.Millisecond); err != nil {
			return s, err
		}
		*timeout = max(*timeout, 0)
	}
	// To Hadoop 0 means for ever, which no wait here may be.
	s.connectTimeout = cmp.Or(s.connectTimeout, 20*time.Second)
	s.nameNodeTimeout = cmp.Or(s.nameNodeTimeout, time.Minute)
	s.dataNodeTimeout = cmp.Or(s.dataNodeTimeout, time.Minute)
	return s, nil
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
