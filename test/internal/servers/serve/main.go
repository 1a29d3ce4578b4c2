// Command serve runs the servers that the tests use until it is signalled, and
// writes the settings for reaching them. hack/servers starts and stops it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

func main() {
	host := flag.String("host", servers.Loopback, "the address to listen on")
	dir := flag.String("dir", ".", "the folder for the site files, and then for the file env")
	ha := flag.Bool("ha", false, "run two NameNodes")
	kerberos := flag.Bool("kerberos", false, "run a KDC, and secure HDFS with it")
	dataNodes := flag.Int("datanodes", 1, "how many DataNodes to run; 0 for no HDFS")
	delay := flag.Duration("delay", 0, "also write, in the folder distant, site files for a link with this round trip")
	flag.Parse()
	if *delay > 0 && (*ha || *kerberos || *dataNodes == 0) {
		log.Fatal("-delay needs HDFS with one NameNode and no Kerberos")
	}
	if err := serve(*host, *dir, *kerberos, *delay, servers.HDFSOptions{HA: *ha, DataNodes: *dataNodes}); err != nil {
		log.Fatal(err)
	}
}

func serve(host, dir string, kerberos bool, delay time.Duration, options servers.HDFSOptions) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
	defer stop()
	group, err := servers.NewGroup(host)
	if err != nil {
		return err
	}
	defer group.Close()

	store, err := group.StartS3()
	if err != nil {
		return err
	}
	site, env := store.Site, fmt.Sprintf("# Logs are in %s\nexport HADOOP_CONF_DIR='%s'\n", group.Dir, dir)
	if kerberos {
		if options.KDC, err = group.StartKDC(); err != nil {
			return err
		}
		site["lifeboat.kerberos.principal"] = "etl@" + servers.Realm
		if site[settings.KeytabProperty], err = options.KDC.AddPrincipal("etl"); err != nil {
			return err
		}
		env += fmt.Sprintf("export KRB5_CONFIG='%s'\n", options.KDC.Config)
	}
	if delay > 0 {
		options.DataNodeHost = servers.RelayHost
	}
	hdfs := &servers.HDFS{}
	if options.DataNodes > 0 {
		if hdfs, err = group.StartHDFS(options); err != nil {
			return err
		}
		site = site.With(hdfs.Site)
	}
	if err := writeSite(dir, site); err != nil {
		return err
	}
	if delay > 0 {
		if site, err = distant(site, hdfs.DataAddresses, delay); err != nil {
			return err
		}
		if err := writeSite(filepath.Join(dir, "distant"), site); err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(dir, "env"), []byte(env), 0o600); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

func writeSite(dir string, site servers.Site) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	for name, site := range site.Files() {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(site.XML()), 0o600); err != nil {
			return err
		}
	}
	return nil
}
