package servers

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"

	gohdfs "github.com/colinmarc/hdfs/v2"
)

// Superuser is the user that HDFS runs as.
const Superuser = "hdfs"

// NameService is the name of a cluster with two NameNodes.
const NameService = "prod"

// HDFSOptions say what kind of cluster to start. The zero value means one
// NameNode, one DataNode and no security.
type HDFSOptions struct {
	// PrincipalHost, if set, is the second part of the cluster's principal.
	PrincipalHost string
	// HA adds a standby NameNode, which shares its edits through a folder.
	HA        bool
	DataNodes int
	// DataNodeHost, if set, is where clients with dfs.client.use.datanode.hostname look for DataNodes.
	DataNodeHost string
	// KDC turns on Kerberos, block tokens and SASL for data transfers.
	KDC *KDC
	// Site is added to the daemons' properties and the clients'.
	Site Site
}

// HDFS is a running cluster. Anyone may write to its root.
type HDFS struct {
	// URI is fs.defaultFS.
	URI string
	// Site is what a client needs. ConfDir holds it as site files.
	Site    Site
	ConfDir string
	// Principal and Keytab are the superuser's, under Kerberos.
	Principal, Keytab string

	NameNodes, DataNodes []*Daemon
	// DataAddresses are where the DataNodes serve blocks.
	DataAddresses []string

	group   *Group
	options HDFSOptions
	web     []string // the NameNodes' HTTP addresses
}

// StartHDFS formats and starts a cluster, and waits until it takes writes.
func (g *Group) StartHDFS(options HDFSOptions) (*HDFS, error) {
	h := &HDFS{group: g, options: options}
	dir, err := g.Folder("hdfs")
	if err != nil {
		return nil, err
	}
	if err := h.configure(); err != nil {
		return nil, err
	}
	if err := h.addNameNodes(dir); err != nil {
		return nil, err
	}
	for i := range max(options.DataNodes, 1) {
		if err := h.addDataNode(filepath.Join(dir, "data"+strconv.Itoa(i))); err != nil {
			return nil, err
		}
	}
	if err := StartAll(append(h.NameNodes, h.DataNodes...)...); err != nil {
		return nil, err
	}
	if options.HA {
		if err := h.Activate(0); err != nil {
			return nil, err
		}
	}
	for i := range h.NameNodes {
		if err := h.AwaitDataNodes(i, len(h.DataNodes)); err != nil {
			return nil, err
		}
	}
	_, err = h.Shell("-chmod", "777", "/")
	return h, err
}

func (h *HDFS) configure() (err error) {
	h.Site = Site{"dfs.replication": strconv.Itoa(min(max(h.options.DataNodes, 1), 3))}
	h.web = []string{h.group.Address()}
	if h.options.HA {
		h.URI, h.web = "hdfs://"+NameService, append(h.web, h.group.Address())
		h.Site["dfs.nameservices"] = NameService
		h.Site["dfs.ha.namenodes."+NameService] = "nn0,nn1"
		h.Site["dfs.client.failover.proxy.provider."+NameService] =
			"org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider"
		for i, web := range h.web {
			h.Site[fmt.Sprintf("dfs.namenode.rpc-address.%s.nn%d", NameService, i)] = h.group.Address()
			h.Site[fmt.Sprintf("dfs.namenode.http-address.%s.nn%d", NameService, i)] = web
		}
	} else {
		h.URI = "hdfs://" + h.group.Address()
		h.Site["dfs.namenode.http-address"] = h.web[0]
	}
	h.Site["fs.defaultFS"] = h.URI
	if kdc := h.options.KDC; kdc != nil {
		// Each cluster has its own principal, so that several can share a KDC.
		name := Superuser + "/" + cmp.Or(h.options.PrincipalHost, "cluster"+Port(h.web[0]))
		if h.Keytab, err = kdc.AddPrincipal(name); err != nil {
			return err
		}
		h.Principal = name + "@" + Realm
		h.Site = h.Site.With(Site{
			"hadoop.security.authentication":  "kerberos",
			"dfs.namenode.kerberos.principal": h.Principal,
			"dfs.datanode.kerberos.principal": h.Principal,
			"dfs.data.transfer.protection":    "authentication",
		})
	}
	h.Site = h.Site.With(h.options.Site)
	h.ConfDir, err = h.group.ConfDir(h.Site.Files())
	return err
}

// daemonCommand prepares a JVM with the settings that only daemons need.
func (h *HDFS) daemonCommand(own Site, args ...string) (*exec.Cmd, error) {
	site := Site{
		"hadoop.security.group.mapping":                        "org.apache.hadoop.security.NullGroupsMapping",
		"dfs.heartbeat.interval":                               "1",
		"dfs.namenode.acls.enabled":                            "true",
		"dfs.namenode.datanode.registration.ip-hostname-check": "false",
		"dfs.namenode.fs-limits.min-block-size":                "512",
		"dfs.namenode.redundancy.considerLoad":                 "false",
		"dfs.namenode.safemode.extension":                      "0",
		"dfs.datanode.hostname":                                cmp.Or(h.options.DataNodeHost, h.group.Host),
		"ipc.client.connect.retry.interval":                    "200",
	}
	if h.options.KDC != nil {
		site = site.With(Site{
			"dfs.block.access.token.enable":             "true",
			"dfs.namenode.keytab.file":                  h.Keytab,
			"dfs.datanode.keytab.file":                  h.Keytab,
			"dfs.web.authentication.kerberos.principal": h.Principal,
			"dfs.web.authentication.kerberos.keytab":    h.Keytab,
			// Otherwise a secure DataNode insists on HTTPS or on a port below 1024.
			"ignore.secure.ports.for.testing": "true",
		})
	}
	dir, err := h.group.ConfDir(site.With(own).With(h.Site).Files())
	if err != nil {
		return nil, err
	}
	// The daemons insist on folders for their web pages, which their jars lack.
	for _, app := range []string{"hdfs", "datanode", "static"} {
		if err := os.MkdirAll(filepath.Join(dir, "webapps", app), 0o755); err != nil {
			return nil, err
		}
	}
	return h.java(dir, args...)
}

func (h *HDFS) java(confDir string, args ...string) (*exec.Cmd, error) {
	if h.options.KDC != nil {
		args = append([]string{"-Djava.security.krb5.conf=" + h.options.KDC.Config}, args...)
	}
	cmd, err := h.group.Java(confDir, args...)
	if err != nil {
		return nil, err
	}
	cmd.Env = append(os.Environ(), "HADOOP_USER_NAME="+Superuser)
	if h.options.KDC != nil {
		cmd.Env = append(cmd.Env, "KRB5KEYTAB="+h.Keytab, "KRB5PRINCIPAL="+h.Principal)
	}
	return cmd, nil
}

func (h *HDFS) addNameNodes(dir string) error {
	for i := range h.web {
		names := filepath.Join(dir, "name"+strconv.Itoa(i))
		own := Site{"dfs.namenode.name.dir": "file://" + names}
		if h.options.HA {
			own["dfs.ha.namenode.id"] = "nn" + strconv.Itoa(i)
			own["dfs.namenode.shared.edits.dir"] = "file://" + filepath.Join(dir, "edits")
		}
		cmd, err := h.daemonCommand(own, "org.apache.hadoop.hdfs.server.namenode.NameNode")
		if err != nil {
			return err
		}
		if i == 0 {
			format := *cmd
			format.Args = append(format.Args[:len(cmd.Args):len(cmd.Args)], "-format", "-nonInteractive")
			err = run(&format)
		} else {
			err = os.CopyFS(names, os.DirFS(filepath.Join(dir, "name0")))
		}
		if err != nil {
			return err
		}
		daemon, err := h.group.Daemon("namenode", cmd, func() error {
			status, err := h.bean(i, "NameNodeStatus")
			if err == nil && status["State"] != "active" && status["State"] != "standby" {
				err = fmt.Errorf("its state is %v", status["State"])
			}
			return err
		})
		if err != nil {
			return err
		}
		h.NameNodes = append(h.NameNodes, daemon)
	}
	return nil
}

func (h *HDFS) addDataNode(dir string) error {
	ipc, data := h.group.Address(), h.group.Address()
	h.DataAddresses = append(h.DataAddresses, data)
	cmd, err := h.daemonCommand(Site{
		"dfs.datanode.data.dir":     "file://" + dir,
		"dfs.datanode.address":      data,
		"dfs.datanode.http.address": h.group.Address(),
		"dfs.datanode.ipc.address":  ipc,
	}, "org.apache.hadoop.hdfs.server.datanode.DataNode")
	if err != nil {
		return err
	}
	daemon, err := h.group.Daemon("datanode", cmd, Listening(ipc))
	h.DataNodes = append(h.DataNodes, daemon)
	return err
}

// bean reads one of a NameNode's management beans.
func (h *HDFS) bean(nameNode int, name string) (map[string]any, error) {
	page, err := Get("http://" + h.web[nameNode] + "/jmx?qry=Hadoop:service=NameNode,name=" + name)
	if err != nil {
		return nil, err
	}
	var answer struct{ Beans []map[string]any }
	if err := json.Unmarshal(page, &answer); err != nil {
		return nil, err
	}
	if len(answer.Beans) == 0 {
		return nil, fmt.Errorf("no bean %s yet", name)
	}
	return answer.Beans[0], nil
}

// AwaitDataNodes waits until a NameNode is out of safe mode and has heard from
// count DataNodes.
func (h *HDFS) AwaitDataNodes(nameNode, count int) error {
	return h.NameNodes[nameNode].Await(func() error {
		state, err := h.bean(nameNode, "FSNamesystemState")
		if err != nil {
			return err
		}
		if state["FSState"] != "Operational" || state["NumLiveDataNodes"] != float64(count) {
			return fmt.Errorf("%v, with %v DataNodes", state["FSState"], state["NumLiveDataNodes"])
		}
		return nil
	})
}

// Put writes a file through files, and makes its folder.
func (h *HDFS) Put(files *gohdfs.Client, name string, content []byte) error {
	if err := files.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := files.Create(name)
	if err != nil {
		return err
	}
	if _, err := file.Write(content); err != nil {
		return err
	}
	return h.NameNodes[0].Await(file.Close) // The first try may meet "replication in progress".
}

// Activate makes a NameNode the active one. The other must be standby or dead.
func (h *HDFS) Activate(nameNode int) error {
	_, err := h.Tool("org.apache.hadoop.hdfs.tools.DFSHAAdmin",
		"-Dipc.client.connect.max.retries=0", "-transitionToActive", "--forceactive", "nn"+strconv.Itoa(nameNode))
	return err
}

// Shell runs `hadoop fs` as the superuser and returns its standard output.
func (h *HDFS) Shell(args ...string) (string, error) {
	return h.Tool("org.apache.hadoop.fs.FsShell", args...)
}

// Admin runs `hdfs dfsadmin` as the superuser and returns its standard output.
func (h *HDFS) Admin(args ...string) (string, error) {
	return h.Tool("org.apache.hadoop.hdfs.tools.DFSAdmin", args...)
}

// Tool runs one of Hadoop's classes as the superuser and returns its standard output.
func (h *HDFS) Tool(class string, args ...string) (string, error) {
	cmd, err := h.java(h.ConfDir, append([]string{class}, args...)...)
	if err != nil {
		return "", err
	}
	if kdc := h.options.KDC; kdc != nil {
		// Older releases know no variable for a keytab.
		dir, err := h.group.Folder("tickets")
		if err != nil {
			return "", err
		}
		cmd.Env = append(cmd.Env, "KRB5_CONFIG="+kdc.Config, "KRB5CCNAME="+filepath.Join(dir, "cache"))
		kinit := exec.Command("kinit", "-k", "-t", h.Keytab, h.Principal)
		kinit.Env = cmd.Env
		if err := run(kinit); err != nil {
			return "", err
		}
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s %q: %w\n%s%s", class, args, err, tail(out), tail(exit.Stderr))
	}
	return string(out), err
}
