//go:build hadoop

package yarn_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

func doctor(t *testing.T, site servers.Site, patience, folder string, env ...string) lifeboat.Result {
	t.Helper()
	confDir, err := group.ConfDir(site.YARNFiles())
	must(t, err)
	cmd := lifeboat.Command(t, "doctor", "--memory", "1Gi", "-D", "lifeboat.storage.wait="+patience, "--fallback-after", patience, folder)
	cmd.Dir = t.TempDir()
	cmd.Env = append(append(cmd.Env, "HADOOP_CONF_DIR="+confDir, "HADOOP_USER_NAME="+user,
		"LIFEBOAT_HADOOP_CLASSPATH="+filepath.Join(clientJars, "*"), "JAVA_TOOL_OPTIONS="+servers.QuickJVM), env...)
	return lifeboat.Run(t, cmd)
}

func TestDoctorPassesAHealthySite(t *testing.T) {
	result := doctor(t, healthy(t).Site, ample, "/doctor")
	if result.ExitCode != 0 || strings.Count("\n"+result.Stdout, "\nok ") != strings.Count(result.Stdout, "\n") || !strings.Contains(result.Stdout, "ok    yarn") {
		t.Errorf("exit code %d:\n%s%s", result.ExitCode, result.Stdout, result.Stderr)
	}
	if left, err := files.ReadDir("/doctor"); err != nil || len(left) > 0 {
		t.Errorf("it left %d entries: %v", len(left), err)
	}
}

func TestDoctorNamesWhatIsBroken(t *testing.T) {
	dir, dead := t.TempDir(), group.Address()
	notXML, realms := filepath.Join(dir, "core-site.xml"), filepath.Join(dir, "krb5.conf")
	must(t, os.WriteFile(notXML, []byte("<configuration>"), 0o600))
	must(t, os.WriteFile(realms, []byte("[libdefaults]\n"), 0o600))
	oldCluster := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"clusterInfo": {"hadoopVersion": "2.7.3"}}`)
	}))
	defer oldCluster.Close()
	must(t, files.MkdirAll("/private", 0o700))
	// Without jars no JVM starts, which keeps quick the cases that are not about Java.
	noJars, secure := "LIFEBOAT_HADOOP_CLASSPATH="+dir, servers.Site{"hadoop.security.authentication": "kerberos"}
	for want, c := range map[string]struct {
		site   servers.Site
		folder string
		env    []string
	}{
		"settings .*core-site.xml is not a Hadoop":         {env: []string{"HADOOP_CONF_DIR=" + dir}},
		"settings .*cannot read the folder":                {env: []string{"HADOOP_CONF_DIR=" + dir + "/absent"}},
		"settings .*the nearest is lifeboat.placement":     {site: servers.Site{"lifeboat.placment": "Auto"}},
		"settings .*variable is not set":                   {site: servers.Site{"fs.defaultFS": "hdfs://${cluster.name}"}},
		"scratch .*not a directory.*--scratch":             {site: servers.Site{"lifeboat.scratch.dir": notXML + "/scratch"}},
		"login .*krb5.conf":                                {site: secure, env: []string{"KRB5_CONFIG=" + dir + "/absent"}},
		"login .*KCM:.*KRB5CCNAME=FILE":                    {site: secure, env: []string{"KRB5_CONFIG=" + realms, "KRB5CCNAME=KCM:"}},
		"hdfs .*" + dead + ".*--path-mapping":              {site: servers.Site{"fs.defaultFS": "hdfs://" + dead}, env: []string{noJars}},
		"folder .*fs.s3a.endpoint":                         {site: servers.Site{"fs.s3a.endpoint": "http://" + dead, "fs.s3a.access.key": "a", "fs.s3a.secret.key": "b"}, folder: "s3a://b/d", env: []string{noJars}},
		"folder .*Give this user the permission":           {site: storage.Site, folder: "/private", env: []string{noJars, "HADOOP_USER_NAME=stranger"}},
		"java .*names no jar":                              {env: []string{noJars}},
		"java .*cannot start Hadoop's client":              {env: []string{"LIFEBOAT_HADOOP_CLASSPATH=" + wordsJar}},
		"versions .*cluster 2.7.3":                         {site: servers.Site{"yarn.resourcemanager.webapp.address": oldCluster.Listener.Addr().String()}, folder: notXML + "/d"},
		"yarn .*YARNUnavailable.*" + dead + ".*Start YARN": {site: servers.Site{"yarn.resourcemanager.address": dead}},
	} {
		result := doctor(t, c.site, "1s", cmp.Or(c.folder, "file:"+dir), c.env...)
		if !regexp.MustCompile(`(?m)^FAIL  `+want).MatchString(result.Stdout) || result.ExitCode != 1 {
			t.Errorf("want %s; exit code %d:\n%s%s", want, result.ExitCode, result.Stdout, result.Stderr)
		}
	}
}
