package jvm

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/shipping"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

// Where Hadoop's own parser leaves -files and -archives for its client to upload.
const (
	filesToUpload    = "tmpfiles"
	archivesToUpload = "tmparchives"
)

// prepare fetches what the driver needs and returns the JVM's orders.
func (s *session) prepare(ctx context.Context) (launch, error) {
	orders := launch{
		Args: append([]string{}, s.driver.Args...), InspectOnly: s.inspectsOnly(), Mappings: []mapping{},
		MayUseYARN: s.Placement != settings.Local, Scratch: s.scratch, CallerFolder: s.folder.caller,
		Principal: s.Principal, MapperThreads: int64(max(1, s.MapperThreads)),
		LocalSettings: map[string]string{
			"fs.file.impl":                    "dev.lifeboat.runner.fs.PlainLocalFileSystem",
			"fs.AbstractFileSystem.file.impl": "dev.lifeboat.runner.fs.PlainLocalFs",
			// Jobs that the driver did not wait for still need their file systems.
			"fs.automatic.close":          "false",
			"io.file.buffer.size":         "65536",
			"hadoop.tmp.dir":              filepath.Join(s.scratch, "hadoop"),
			"mapreduce.cluster.local.dir": filepath.Join(s.scratch, "hadoop", "local"),
			// Hadoop would add up each closed file's statistics on a pool of threads, and nothing reads the sum.
			"fs.iostatistics.thread.level.enabled": "false",
			// Pig would sleep for five seconds between looks at its jobs.
			"pig.jobcontrol.sleep": "100",
		},
	}
	s.redirectHDFS(orders.LocalSettings)
	if s.driver.isStreaming() {
		// In local mode Streaming would unpack what -file ships into the working folder, over the links to those very files.
		orders.LocalSettings["mapreduce.framework.name"] = "yarn"
	}
	var err error
	if orders.User, err = storage.User(s.Settings); err != nil {
		orders.User = "uid" + strconv.Itoa(os.Getuid())
	}
	if orders.Keytab, err = filepath.Abs(s.Keytab); err != nil {
		return launch{}, err
	}
	if err := s.addMappings(&orders); err != nil {
		return launch{}, err
	}
	if s.driver.Jar == "" {
		orders.Args = slices.Insert(orders.Args, 0, cmp.Or(s.driver.Class, streamingMain))
	} else if orders.Jar, err = s.fetchJar(ctx, s.driver.Jar); err != nil {
		return launch{}, err
	}
	if orders.Shipped, err = s.fetchShipped(ctx); err != nil {
		return launch{}, err
	}
	return orders, errors.Join(
		s.writeSettings("lifeboat-job.xml", jobSettings(s.Conf)),
		s.writeSettings("lifeboat-local.xml", orders.LocalSettings))
}

// redirectHDFS puts the runner's subclasses in the place of Hadoop's HDFS clients,
// unless the site has chosen other classes.
func (s *session) redirectHDFS(localSettings map[string]string) {
	for _, client := range []struct{ property, stock, ours string }{
		{"fs.hdfs.impl", "org.apache.hadoop.hdfs.DistributedFileSystem", "dev.lifeboat.runner.fs.RedirectingHdfs"},
		{"fs.AbstractFileSystem.hdfs.impl", "org.apache.hadoop.fs.Hdfs", "org.apache.hadoop.fs.LifeboatHdfs"},
	} {
		if strings.TrimSpace(s.Conf.Get(client.property, client.stock)) == client.stock {
			localSettings[client.property] = client.ours
		}
	}
}

func (s *session) addMappings(orders *launch) error {
	mappings, err := router.Mappings(s.Settings)
	for _, m := range mappings {
		orders.Mappings = append(orders.Mappings, mapping{m.From.String(), m.To.String()})
		schemes := []string{m.From.Scheme}
		switch m.From.Scheme {
		case local.Scheme:
			if m.To.Scheme != local.Scheme {
				return failure.New(failure.Unsupported, "for Java jobs a local path can only be mapped to another, not %s to %s", m.From, m.To)
			}
			continue
		case "s3", "s3a":
			schemes = []string{"s3", "s3a"}
		}
		for _, scheme := range schemes {
			orders.LocalSettings["fs."+scheme+".impl"] = "dev.lifeboat.runner.fs.MappedFileSystem"
		}
	}
	return err
}

// fetchJar returns a local path of the jar that name refers to.
func (s *session) fetchJar(ctx context.Context, name string) (string, error) {
	uri, err := cmdline.LocalURI(name)
	if err != nil {
		return "", err
	}
	source, err := s.fs.Resolve(uri)
	if err != nil {
		return "", err
	}
	info, err := s.firstLook(ctx, source)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", failure.New(failure.InputMissing, "the jar %s does not exist", source)
	case failure.ReasonOf(err) == failure.NeedsJava:
		return "", failure.New(failure.Unsupported, "a jar must be on file:, hdfs: or s3a:, not at %s", source)
	case err != nil:
		return "", err
	case info.IsDir:
		return "", failure.New(failure.InvalidJob, "%s is a folder, not a jar", source)
	case source.Scheme == local.Scheme:
		return source.Name, nil
	}
	return s.fetch(ctx, uri)
}

// fetch copies a file or folder into the scratch folder, under its own name.
func (s *session) fetch(ctx context.Context, uri string) (string, error) {
	dir, err := os.MkdirTemp(s.scratch, "shipped")
	if err != nil {
		return "", err
	}
	if _, err := shipping.Stage(ctx, s.fs, s.shippingOnly(conf.CacheFiles, uri), dir); err != nil {
		return "", err
	}
	copied, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, copied[0].Name()), nil
}

// shippingOnly returns settings that ship nothing but items.
func (s *session) shippingOnly(property string, items ...string) *settings.Settings {
	only, c := *s.Settings, s.Conf.Clone()
	for _, name := range []string{conf.CacheFiles, conf.CacheArchives, filesToUpload, archivesToUpload} {
		c.Unset(name)
	}
	c.Set(property, conf.JoinPaths(items))
	only.Conf = c
	return &only
}

// fetchShipped brings -files, -archives and -libjars here, so that they need no
// connector in Java, and lists them as Hadoop's own parser would.
func (s *session) fetchShipped(ctx context.Context) (map[string][]string, error) {
	shipped := map[string][]string{conf.LibJars: {}}
	for _, library := range conf.SplitPaths(s.Conf.Get(conf.LibJars, "")) {
		path, err := s.fetchJar(ctx, library)
		if err != nil {
			return nil, err
		}
		shipped[conf.LibJars] = append(shipped[conf.LibJars], fileURI(path, ""))
	}
	items, err := shipping.Items(s.Conf)
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		path, err := s.fetch(ctx, item.URI)
		uri := fileURI(path, item.Name)
		if failure.ReasonOf(err) == failure.NeedsJava {
			uri = item.URI + "#" + item.Name
		} else if err != nil {
			return nil, err
		}
		property := filesToUpload
		if item.Archive {
			property = archivesToUpload
		}
		shipped[property] = append(shipped[property], uri)
	}
	return shipped, nil
}

// fileURI spells a local path as an item of Hadoop's lists, with its name in the
// task's folder if that is another.
func fileURI(path, name string) string {
	if name == filepath.Base(path) {
		name = ""
	}
	return strings.ReplaceAll((&url.URL{Scheme: local.Scheme, Path: path, Fragment: name}).String(), ",", "%2C")
}

// jobSettings returns what the command line set for the driver's jobs. Values
// stay unexpanded, so that secrets stay in the environment.
func jobSettings(c *conf.Conf) map[string]string {
	values := map[string]string{}
	for _, name := range c.Explicit() {
		switch name {
		case conf.CacheFiles, conf.CacheArchives, conf.LibJars, filesToUpload, archivesToUpload:
		default:
			values[name], _ = c.Raw(name)
		}
	}
	return values
}

func (s *session) settingsFolder() string { return filepath.Join(s.scratch, "settings") }

// writeSettings writes a file that every Configuration in the JVM will read.
func (s *session) writeSettings(file string, values map[string]string) error {
	var properties []conf.Property
	for _, name := range slices.Sorted(maps.Keys(values)) {
		properties = append(properties, conf.Property{Name: name, Value: values[name]})
	}
	if err := os.MkdirAll(s.settingsFolder(), 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.settingsFolder(), file), conf.Marshal(properties), 0o600)
}
