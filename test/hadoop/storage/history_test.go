//go:build hadoop

package storage

import (
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/history"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/settings/settingstest"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// The script waits for its own log to be saved in mid-run, so the last save has to replace that one.
func TestHistoryAndWaitsOnRealStores(t *testing.T) {
	site := bucket(t).Site.With(cluster(t).Site)
	_, dir := open(t, site)
	c := conf.New()
	for name, value := range site {
		c.Set(name, value)
	}
	for _, folder := range []string{dir.String(), "s3a://" + servers.Bucket + dir.Name} {
		lifeboat.Succeed(t, command(t, site, "exec", "--history", folder, "--run-id", "run", "-D", "lifeboat.attempt=1", "--",
			"sh", "-c", `echo first && "$0" wait --timeout 4m "$1/*/attempt-1.json" && echo last`, lifeboat.Binary(t), folder))
		var log strings.Builder
		must(t, history.Read(t.Context(), settingstest.Read(t, c), folder, "run", 1, &log))
		if text := log.String(); !strings.Contains(text, "first\n") || !strings.Contains(text, "last\n") {
			t.Errorf("%s has the log:\n%s", folder, text)
		}
	}
}

func TestAHistoryStoreThatIsDownFailsNoJob(t *testing.T) {
	result := lifeboat.Succeed(t, command(t, servers.Site{}, "exec", "--history", "hdfs://"+group.Address()+"/history", "--", "true"))
	if !strings.Contains(result.Stderr, "history was not saved") {
		t.Errorf("the log is:\n%s", result.Stderr)
	}
}
