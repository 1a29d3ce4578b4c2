package servers

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Queue is a queue that every YARN has, besides "default".
const Queue = "night"

// YARNOptions say what kind of cluster to start. The zero value means one
// ResourceManager with recovery, one NodeManager, a history server and no security.
type YARNOptions struct {
	// HA adds a standby ResourceManager, which shares its state through a folder.
	HA bool
	// KDC turns on Kerberos.
	KDC *KDC
	// MasterExpiry is how long a silent master is waited for. Hadoop's default is ten minutes.
	MasterExpiry time.Duration
}

// YARN is a cluster whose jobs are small and quick: a job with at most one
// reducer runs inside its master.
//
// Hadoop's masters and its shuffle service listen on every address, whatever the
// settings. So run it in a network namespace: see Isolate.
type YARN struct {
	// Site is what a client needs, HDFS included.
	Site Site
	// Addresses are where the ResourceManagers take clients' calls.
	Addresses []string

	ResourceManagers           []*Daemon
	NodeManager, HistoryServer *Daemon

	hdfs   *HDFS
	dir    string
	web    []string // the ResourceManagers' HTTP addresses
	active int
	// Under Kerberos, the daemons' keytab and the options that every JVM needs.
	keytab   string
	kerberos []string
}

// YARNFiles returns s as each of the site files that a client of YARN reads.
func (s Site) YARNFiles() map[string]Site {
	files := s.Files()
	files["yarn-site.xml"], files["mapred-site.xml"] = s, s
	return files
}

// NewYARN prepares a cluster on hdfs, and starts none of it.
func (g *Group) NewYARN(hdfs *HDFS, options YARNOptions) (*YARN, error) {
	dir, err := g.Folder("yarn")
	if err != nil {
		return nil, err
	}
	y := &YARN{hdfs: hdfs, dir: dir}
	if err := y.configure(g, options); err != nil {
		return nil, err
	}
	add := func(name, class string, own Site, ready func() error) (*Daemon, error) {
		confDir, err := g.ConfDir(y.daemonSite(g).With(own).With(y.Site).YARNFiles())
		if err != nil {
			return nil, err
		}
		cmd, err := g.Java(confDir, slices.Concat(y.kerberos, []string{class})...)
		if err != nil {
			return nil, err
		}
		// Containers start $JAVA_HOME/bin/java, and the history server reads every user's files.
		java, err := filepath.EvalSymlinks(cmd.Path)
		if err != nil {
			return nil, err
		}
		cmd.Env = append(os.Environ(), "JAVA_HOME="+filepath.Dir(filepath.Dir(java)), "HADOOP_USER_NAME="+Superuser)
		return g.Daemon(name, cmd, ready)
	}

	for i := range y.web {
		own := Site{}
		if options.HA {
			own["yarn.resourcemanager.ha.id"] = "rm" + strconv.Itoa(i)
		}
		daemon, err := add("resourcemanager", "org.apache.hadoop.yarn.server.resourcemanager.ResourceManager", own,
			func() error { return y.started(i) })
		if err != nil {
			return nil, err
		}
		y.ResourceManagers = append(y.ResourceManagers, daemon)
	}
	node := g.Address()
	y.NodeManager, err = add("nodemanager", "org.apache.hadoop.yarn.server.nodemanager.NodeManager",
		Site{"yarn.nodemanager.address": node}, Listening(node))
	if err != nil {
		return nil, err
	}
	y.HistoryServer, err = add("historyserver", "org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer",
		nil, Listening(y.Site["mapreduce.jobhistory.address"]))
	return y, err
}

func (y *YARN) configure(g *Group, options YARNOptions) error {
	jars, err := g.jars()
	if err != nil {
		return err
	}
	jvm := QuickJVM + " -Xmx200m -XX:+UseSerialGC -XX:-UsePerfData -Djava.net.preferIPv4Stack=true " + unverified
	if options.KDC != nil {
		y.kerberos = []string{"-Djava.security.krb5.conf=" + options.KDC.Config}
		jvm += " " + y.kerberos[0]
	}
	y.Site = y.hdfs.Site.With(Site{
		"mapreduce.framework.name":            "yarn",
		"mapreduce.application.classpath":     y.hdfs.ConfDir + "," + filepath.Join(jars, "*"),
		"mapreduce.jobhistory.address":        g.Address(),
		"mapreduce.jobhistory.webapp.address": g.Address(),

		"yarn.app.mapreduce.am.staging-dir":          "/yarn-staging",
		"mapreduce.jobhistory.intermediate-done-dir": "/yarn-history-new",
		"mapreduce.jobhistory.done-dir":              "/yarn-history",
		"mapreduce.client.submit.file.replication":   "1",

		"mapreduce.job.ubertask.enable":      "true",
		"mapreduce.task.io.sort.mb":          "4",
		"yarn.app.mapreduce.am.resource.mb":  "256",
		"mapreduce.map.memory.mb":            "256",
		"mapreduce.reduce.memory.mb":         "256",
		"yarn.app.mapreduce.am.command-opts": jvm,
		"mapreduce.map.java.opts":            jvm,
		"mapreduce.reduce.java.opts":         jvm,

		"yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms": "250",
		"yarn.resourcemanager.connect.retry-interval.ms":        "500",
	})
	if options.MasterExpiry > 0 {
		y.Site["yarn.am.liveness-monitor.expiry-interval-ms"] = fmt.Sprint(options.MasterExpiry.Milliseconds())
	}
	suffixes := []string{""}
	if options.HA {
		suffixes = []string{".rm0", ".rm1"}
		y.Site["yarn.resourcemanager.ha.enabled"] = "true"
		y.Site["yarn.resourcemanager.ha.rm-ids"] = "rm0,rm1"
		y.Site["yarn.resourcemanager.ha.automatic-failover.enabled"] = "false"
		y.Site["yarn.resourcemanager.cluster-id"] = NameService
	}
	for _, suffix := range suffixes {
		const prefix = "yarn.resourcemanager."
		y.Site[prefix+"hostname"+suffix] = g.Host
		for _, service := range []string{"", "scheduler.", "resource-tracker.", "admin.", "webapp."} {
			y.Site[prefix+service+"address"+suffix] = g.Address()
		}
		y.Addresses = append(y.Addresses, y.Site[prefix+"address"+suffix])
		y.web = append(y.web, y.Site[prefix+"webapp.address"+suffix])
	}
	if options.KDC != nil {
		name := Superuser + "/yarn" + Port(y.web[0])
		if y.keytab, err = options.KDC.AddPrincipal(name); err != nil {
			return err
		}
		y.Site["hadoop.security.authentication"] = "kerberos"
		for _, daemon := range []string{"yarn.resourcemanager", "yarn.nodemanager", "mapreduce.jobhistory"} {
			y.Site[daemon+".principal"] = name + "@" + Realm
		}
	}
	return nil
}

func (y *YARN) daemonSite(g *Group) Site {
	return Site{
		"hadoop.tmp.dir":                     y.dir,
		"hadoop.security.group.mapping":      "org.apache.hadoop.security.NullGroupsMapping",
		"ipc.client.connect.retry.interval":  "200",
		"yarn.resourcemanager.keytab":        y.keytab,
		"yarn.nodemanager.keytab":            y.keytab,
		"mapreduce.jobhistory.keytab":        y.keytab,
		"mapreduce.jobhistory.admin.address": g.Address(),

		"yarn.resourcemanager.recovery.enabled":                            "true",
		"yarn.resourcemanager.fs.state-store.uri":                          "file://" + filepath.Join(y.dir, "state"),
		"yarn.resourcemanager.work-preserving-recovery.scheduling-wait-ms": "0",
		"yarn.resourcemanager.nodemanagers.heartbeat-interval-ms":          "250",
		"yarn.scheduler.minimum-allocation-mb":                             "256",
		"yarn.scheduler.capacity.maximum-am-resource-percent":              "1",
		"yarn.scheduler.capacity.root.queues":                              "default," + Queue,
		"yarn.scheduler.capacity.root.default.capacity":                    "50",
		"yarn.scheduler.capacity.root." + Queue + ".capacity":              "50",

		"yarn.nodemanager.hostname":                             g.Host,
		"yarn.nodemanager.localizer.address":                    g.Address(),
		"yarn.nodemanager.webapp.address":                       g.Address(),
		"yarn.nodemanager.local-dirs":                           filepath.Join(y.dir, "local"),
		"yarn.nodemanager.log-dirs":                             filepath.Join(y.dir, "logs"),
		"yarn.nodemanager.resource.memory-mb":                   "4096",
		"yarn.nodemanager.container-monitor.enabled":            "false",
		"yarn.nodemanager.vmem-check-enabled":                   "false",
		"yarn.nodemanager.disk-health-checker.enable":           "false",
		"yarn.nodemanager.aux-services":                         "mapreduce_shuffle",
		"yarn.nodemanager.aux-services.mapreduce_shuffle.class": "org.apache.hadoop.mapred.ShuffleHandler",
		"mapreduce.shuffle.port":                                Port(g.Address()),
	}
}

// Start starts the daemons that are not running, and waits until jobs can run.
func (y *YARN) Start() error {
	if err := StartAll(append([]*Daemon{y.HistoryServer, y.NodeManager}, y.ResourceManagers...)...); err != nil {
		return err
	}
	if len(y.ResourceManagers) > 1 {
		if err := y.Activate(y.active); err != nil {
			return err
		}
	}
	return y.NodeManager.Await(func() error {
		var answer struct{ ClusterMetrics struct{ ActiveNodes int } }
		err := y.get(y.active, "metrics", &answer)
		if err == nil && answer.ClusterMetrics.ActiveNodes == 0 {
			err = fmt.Errorf("%s has no node", y.Addresses[y.active])
		}
		return err
	})
}

func (y *YARN) started(resourceManager int) error {
	var answer struct{ ClusterInfo struct{ State string } }
	err := y.get(resourceManager, "info", &answer)
	if err == nil && answer.ClusterInfo.State != "STARTED" {
		err = fmt.Errorf("its state is %s", answer.ClusterInfo.State)
	}
	return err
}

// Activate makes a ResourceManager the active one. The other must be standby or dead.
func (y *YARN) Activate(resourceManager int) error {
	confDir, err := y.hdfs.group.ConfDir(y.Site.YARNFiles())
	if err != nil {
		return err
	}
	cmd, err := y.hdfs.group.Java(confDir, "org.apache.hadoop.yarn.client.cli.RMAdminCLI",
		"-Dipc.client.connect.max.retries=0", "-transitionToActive", "--forceactive", "rm"+strconv.Itoa(resourceManager))
	if err != nil {
		return err
	}
	y.active = resourceManager
	return run(cmd)
}

// Forget deletes what a ResourceManager would recover from. It must not be running.
func (y *YARN) Forget() error { return os.RemoveAll(filepath.Join(y.dir, "state")) }

// An Application is the ResourceManager's record of a job.
type Application struct {
	ID, Queue, State, FinalStatus, ApplicationTags, Diagnostics string
}

// Ended reports whether the application is in a final state.
func (a Application) Ended() bool {
	return a.State == "FINISHED" || a.State == "FAILED" || a.State == "KILLED"
}

// Applications returns the applications that have the tag.
func (y *YARN) Applications(tag string) ([]Application, error) {
	var answer struct{ Apps struct{ App []Application } }
	err := y.get(y.active, "apps?applicationTags="+url.QueryEscape(tag), &answer)
	return answer.Apps.App, err
}

func (y *YARN) get(resourceManager int, resource string, answer any) error {
	page, err := Get("http://" + y.web[resourceManager] + "/ws/v1/cluster/" + resource)
	if err != nil {
		return err
	}
	return json.Unmarshal(page, answer)
}

// ContainerErrors returns the first error in the log of each container. A master
// that cannot start says why only there.
func (y *YARN) ContainerErrors() string {
	var errors strings.Builder
	logs, _ := filepath.Glob(filepath.Join(y.dir, "logs", "*", "*", "syslog"))
	for _, log := range logs {
		text, _ := os.ReadFile(log)
		if at := regexp.MustCompile(` (ERROR|FATAL) |Exception running child`).FindIndex(text); at != nil {
			fmt.Fprintf(&errors, "%s: %.2000s\n", log, text[at[0]:])
		}
	}
	return errors.String()
}

// Stop kills the daemons, and the containers, which would outlive them.
func (y *YARN) Stop() {
	for _, daemon := range append([]*Daemon{y.NodeManager, y.HistoryServer}, y.ResourceManagers...) {
		daemon.Kill()
	}
	// The NodeManager keeps a file with the id of each running container's process group.
	_ = filepath.WalkDir(filepath.Join(y.dir, "local", "nmPrivate"), func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Ext(path) != ".pid" {
			return nil
		}
		text, _ := os.ReadFile(path)
		if pid, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil && pid > 1 {
			// An id that has been reused names a process that works elsewhere.
			if cwd, _ := os.Readlink(fmt.Sprintf("/proc/%d/cwd", pid)); strings.HasPrefix(cwd, y.dir) {
				_ = syscall.Kill(-pid, syscall.SIGKILL) // It may have ended since.
			}
		}
		return nil
	})
}
