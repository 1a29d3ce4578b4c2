//go:build hadoop

package standin_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

// Auto is turned on in the site files alone. Each client's first job runs on YARN.
func TestClientsOnACluster(t *testing.T) {
	storage, err := group.StartHDFS(servers.HDFSOptions{})
	must(t, err)
	_, err = storage.Shell("-put", filepath.Join(newDesk(t).dir, "input"), "/input")
	must(t, err)
	cluster, err := group.NewYARN(storage, servers.YARNOptions{})
	must(t, err)
	defer cluster.Stop()

	for _, scenario := range []struct{ name, fallbackAfter string }{{"healthy", "10m"}, {"killed", "20s"}} {
		t.Run(scenario.name, func(t *testing.T) {
			must(t, cluster.Start())
			siteDir, err := group.ConfDir(cluster.Site.With(servers.Site{"lifeboat.placement": "Auto", "lifeboat.fallback.after": scenario.fallbackAfter}).YARNFiles())
			must(t, err)
			var running sync.WaitGroup
			defer running.Wait()
			var desks []desk
			for _, c := range clients {
				d := newDesk(t)
				desks = append(desks, d)
				cmd := d.command(storage.URI, "--report", "report.json", "--", "./"+c.script)
				cmd.Env = append(cmd.Env, "HADOOP_CONF_DIR="+siteDir)
				running.Go(func() {
					// A client that fails early must not keep the test waiting at its gate.
					defer func() { _ = os.WriteFile(string(d.gate())+".reached", nil, 0o644) }()
					c.check(t, lifeboat.Run(t, cmd))
					d.ranOn(scenario.name == "healthy")
				})
			}
			for _, d := range desks {
				must(t, cluster.NodeManager.Await(d.gate().Reached))
				if scenario.name == "healthy" {
					must(t, d.gate().Open(yarnjobs.Proceed))
				}
			}
			if scenario.name == "killed" {
				cluster.ResourceManagers[0].Kill()
			}
		})
	}
}

func (d desk) ranOn(staysOnYARN bool) {
	text, _ := os.ReadFile(filepath.Join(d.dir, "report.json"))
	r, err := report.Decode(text)
	if err != nil || len(r.Jobs) != 2 || r.Jobs[0].Engine != report.YARN || (r.Jobs[1].Engine == report.YARN) != staysOnYARN ||
		!strings.HasPrefix(r.Jobs[1].ApplicationID, "application_") {
		d.t.Errorf("the report is %s: %v", text, err)
	}
}
