package cmdline

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// GenericOptions are those that Hadoop's ToolRunner gives every program.
var GenericOptions = []Flag{
	{Name: "D", Value: "NAME=VALUE", generic: true, apply: setProperty,
		Usage: "set a property; the last for a name wins"},
	{Name: "conf", Value: "FILE", generic: true, apply: loadFile,
		Usage: "read properties from a Hadoop configuration file"},
	{Name: "fs", Value: "URI", generic: true, apply: setFileSystem,
		Usage: "the file system of paths that name none"},
	{Name: "jt", Value: "HOST:PORT", generic: true, apply: setResourceManager,
		Usage: "YARN's ResourceManager, or local"},
	{Name: "files", Value: "LIST", generic: true, shipsInto: conf.CacheFiles,
		Usage: "files for each task's working folder; PATH#NAME renames one"},
	{Name: "archives", Value: "LIST", generic: true, shipsInto: conf.CacheArchives,
		Usage: "archives to unpack into each task's working folder"},
	{Name: "libjars", Value: "LIST", generic: true, shipsInto: conf.LibJars,
		Usage: "jars for the class path of Java tasks"},
	{Name: "tokenCacheFile", Value: "FILE", generic: true, apply: setTokenFile,
		Usage: "delegation tokens for Hadoop's Java client"},
}

func setProperty(c *conf.Conf, setting string) error {
	name, value, ok := strings.Cut(setting, "=")
	if !ok || strings.TrimSpace(name) == "" {
		// The word is not quoted, since it may be a password that lost its name.
		return errors.New("give NAME=VALUE as one word, with no space around the =")
	}
	c.Set(name, value)
	return nil
}

func loadFile(c *conf.Conf, name string) error { return c.LoadFile(conf.LocalFile(name)) }

func setFileSystem(c *conf.Conf, uri string) error {
	if uri == "local" {
		uri = "file:///"
	} else if !strings.Contains(uri, "/") {
		uri = "hdfs://" + uri
	}
	c.Set(conf.DefaultFS, uri)
	return nil
}

func setResourceManager(c *conf.Conf, address string) error {
	if strings.EqualFold(address, "local") {
		c.Set("mapreduce.framework.name", "local")
	} else {
		c.Set("yarn.resourcemanager.address", address)
	}
	return nil
}

func setTokenFile(c *conf.Conf, name string) error {
	uri, err := LocalURI(name)
	c.Set("mapreduce.job.credentials.binary", uri)
	return err
}

func addShipped(c *conf.Conf, property, list string) error {
	for _, name := range conf.SplitPaths(list) {
		uri, err := LocalURI(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		uris, err := expandFolder(uri, property == conf.LibJars)
		if err != nil {
			return err
		}
		c.AddPaths(property, uris...)
	}
	return nil
}

// expandFolder turns a local DIR/* into DIR's entries. That is how the keys of a
// mounted ConfigMap are shipped, and how a class path names a folder of jars.
func expandFolder(uri string, onlyJars bool) ([]string, error) {
	folder, isWildcard := strings.CutSuffix(uri, "/*")
	if !isWildcard || !strings.HasPrefix(uri, "file:") {
		return []string{uri}, nil
	}
	entries, err := os.ReadDir(conf.LocalFile(folder))
	if err != nil {
		return nil, failure.Default(failure.InputMissing, failure.OfDisk(err))
	}
	var uris []string
	for _, entry := range entries {
		name := entry.Name()
		if !conf.IsVolumeInternal(name) && (!onlyJars || strings.EqualFold(filepath.Ext(name), ".jar")) {
			uris = append(uris, folder+"/"+name)
		}
	}
	return uris, nil
}

// LocalURI makes a file: URI of a name that has no scheme, keeping any #alias.
// Files to ship are local unless they say otherwise, whatever fs.defaultFS is.
func LocalURI(name string) (string, error) {
	if hasScheme(name) {
		return name, nil
	}
	name, alias, hasAlias := strings.Cut(name, "#")
	path, err := filepath.Abs(name)
	if hasAlias {
		path += "#" + alias
	}
	return "file://" + path, err
}

func hasScheme(name string) bool {
	scheme, _, ok := strings.Cut(name, ":/")
	return ok && scheme != "" && !strings.ContainsAny(scheme, "/=#")
}
