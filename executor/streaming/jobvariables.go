package streaming

import (
	"errors"
	"maps"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/shipping"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// submissionProperties returns what Hadoop's client adds to a job's properties, or
// rewrites in them, when it submits the job. They stay out of the job's own settings,
// where the host's name would keep a new pod from resuming.
func submissionProperties(c *settings.Settings, store storage.FS, shipped []shipping.Item) (map[string]string, error) {
	var errs []error
	whole := func(name string) string {
		path, err := store.Resolve(name)
		errs = append(errs, err)
		return path.String()
	}
	var inputs, files, archives []string
	for _, input := range conf.SplitPaths(c.Get(conf.InputPaths, "")) {
		inputs = append(inputs, whole(input))
	}
	for _, item := range shipped {
		uri := whole(item.URI)
		if item.Name != filepath.Base(item.URI) {
			uri += "#" + item.Name
		}
		if item.Archive {
			archives = append(archives, uri)
		} else {
			files = append(files, uri)
		}
	}
	// A pod's user may have no name, which matters only to a job that uses HDFS.
	user, _ := storage.User(c)
	host, _ := os.Hostname()
	properties := map[string]string{
		conf.InputPaths:                   conf.JoinPaths(inputs),
		conf.OutputPath:                   whole(c.Get(conf.OutputPath, "")),
		conf.CacheFiles:                   strings.Join(files, ","),
		conf.CacheArchives:                strings.Join(archives, ","),
		conf.DefaultFS:                    c.Get(conf.DefaultFS, "file:///"),
		"mapreduce.job.queuename":         c.Get("mapreduce.job.queuename", "default"),
		"mapreduce.job.user.name":         user,
		"mapreduce.job.submithostname":    host,
		"mapreduce.job.submithostaddress": ownAddress(),
	}
	if dir, err := store.Resolve("."); err == nil {
		properties["mapreduce.job.working.dir"] = dir.String()
	}
	maps.DeleteFunc(properties, func(_, value string) bool { return value == "" })
	return properties, errors.Join(errs...)
}

// ownAddress asks the interfaces, since a look-up of the host's name may hang on a bad day.
func ownAddress() string {
	addresses, _ := net.InterfaceAddrs()
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.IsGlobalUnicast() {
			return network.IP.String()
		}
	}
	return "127.0.0.1"
}

// folderProperties returns what a task on YARN is told about its working folder, dir.
func folderProperties(shipped []shipping.Item, dir string) map[string]string {
	temp := filepath.Join(dir, tempFolder)
	properties := map[string]string{"mapreduce.cluster.local.dir": temp, "mapreduce.job.local.dir": temp}
	for _, item := range shipped {
		name := "mapreduce.job.cache.local.files"
		if item.Archive {
			name = "mapreduce.job.cache.local.archives"
		}
		properties[name] = strings.TrimPrefix(properties[name]+","+filepath.Join(dir, item.Name), ",")
	}
	return properties
}
