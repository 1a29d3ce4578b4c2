package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/preflight"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/jvm"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/hdfs"
	"github.com/lifeboat-mr/lifeboat/internal/storage/kerberos"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

func (e *exam) readSettings(context.Context) (found string, err error) {
	e.Settings, err = settings.Read(e.conf)
	if err = cmp.Or(e.badOption, err); err != nil {
		return "", err
	}
	if warnings := e.Warnings(); len(warnings) > 0 {
		return "", errors.New(warnings[0])
	}
	defaultFS := e.Get(conf.DefaultFS, "file:///")
	if strings.Contains(defaultFS, "${") {
		return "", fmt.Errorf("%s is %s, whose variable is not set", conf.DefaultFS, defaultFS)
	}
	if e.fs, err = router.Open(e.Settings); err != nil {
		return "", err
	}
	e.cleanups = append(e.cleanups, e.fs.Close)
	return fmt.Sprintf("site files: %s; paths without a scheme are on %s", cmp.Or(conf.SiteDir(), "none"), defaultFS), nil
}

func (e *exam) openScratch(context.Context) (string, error) {
	folder, err := scratch.Open(&settings.Settings{RunID: newName(), ScratchDir: e.ScratchDir})
	if err != nil {
		return "", err
	}
	e.scratch, e.cleanups = folder.Path, append(e.cleanups, folder.Remove)
	free, _ := preflight.FreeBytes(e.scratch)
	return fmt.Sprintf("%s has %s free", scratch.Root(e.Settings), render.Bytes(free)), nil
}

func (e *exam) logIn(context.Context) (string, error) {
	how := "without Kerberos"
	if kerberos.IsRequired(e.Conf) {
		client, err := kerberos.Login(e.Settings)
		if err != nil {
			return "", err
		}
		client.Destroy()
		how = "with Kerberos"
	}
	user, err := storage.User(e.Settings)
	return "as " + user + ", " + how, err
}

func (e *exam) reachHDFS(ctx context.Context) (string, error) {
	root, err := e.fs.Resolve("/")
	if err == nil && root.Scheme != hdfs.Scheme {
		return "", notApplicable("the default file system is not HDFS")
	}
	if err == nil {
		_, err = e.fs.Stat(ctx, root)
	}
	return root.String() + " answers", err
}

func (e *exam) startJava(context.Context) (string, error) {
	cmd, err := jvm.Tool{Class: "org.apache.hadoop.util.VersionInfo"}.Command(e.Settings, e.scratch)
	if err != nil {
		return "", err
	}
	said, err := cmd.CombinedOutput()
	version := regexp.MustCompile(`(?m)^Hadoop (\S+)`).FindSubmatch(said)
	if err != nil || version == nil {
		return "", fmt.Errorf("%s cannot start Hadoop's client: %.300s", cmd.Path, said)
	}
	e.clientVersion = string(version[1])
	return fmt.Sprintf("%s with Hadoop %s", cmd.Path, e.clientVersion), nil
}

// compareVersions asks the ResourceManagers' web pages, which a secure cluster may not show.
func (e *exam) compareVersions(ctx context.Context) (string, error) {
	for _, name := range e.Names() {
		scheme := "http://"
		if strings.HasPrefix(name, "yarn.resourcemanager.webapp.https.address") {
			scheme = "https://"
		} else if !strings.HasPrefix(name, "yarn.resourcemanager.webapp.address") {
			continue
		}
		cluster := askVersion(ctx, scheme+strings.TrimSpace(e.Get(name, ""))+"/ws/v1/cluster/info")
		if cluster == "" {
			continue
		}
		found := fmt.Sprintf("the client is Hadoop %s and the cluster %s", e.clientVersion, cluster)
		// A client of Hadoop 3 suits 2.10 as well, which was made as a bridge to it.
		isBridge := strings.HasPrefix(cluster, "2.10.") && strings.HasPrefix(e.clientVersion, "3.")
		if major, _, _ := strings.Cut(cluster, "."); !strings.HasPrefix(e.clientVersion, major+".") && !isBridge {
			return "", failure.New(failure.Unsupported, "%s", found)
		}
		return found, nil
	}
	return "", notApplicable("no ResourceManager of the site files shows its version")
}

func askVersion(ctx context.Context, url string) string {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return ""
	}
	// A bare transport follows no redirect and uses no proxy, so it goes nowhere else.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	var answer struct {
		ClusterInfo struct{ HadoopVersion string }
	}
	_ = json.NewDecoder(response.Body).Decode(&answer) // Any other page leaves the version empty.
	return answer.ClusterInfo.HadoopVersion
}
