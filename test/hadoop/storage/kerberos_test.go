//go:build hadoop

package storage

import (
	"bytes"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

var kdc = shared(func() (*servers.KDC, error) { return group.StartKDC() })

// secure starts a cluster under Kerberos, and returns the settings of a new principal.
func secure(t *testing.T, user, host string, site servers.Site, principalOptions ...string) (*servers.HDFS, servers.Site) {
	t.Setenv("KRB5_CONFIG", kdc(t).Config)
	h, err := group.StartHDFS(servers.HDFSOptions{KDC: kdc(t), PrincipalHost: host, Site: site.With(servers.Site{"dfs.blocksize": "1m"})})
	must(t, err)
	t.Cleanup(h.NameNodes[0].Kill)
	t.Cleanup(h.DataNodes[0].Kill)
	keytab := check(t)(kdc(t).AddPrincipal(user, principalOptions...))
	return h, h.Site.With(servers.Site{"lifeboat.kerberos.principal": user + "@" + servers.Realm, settings.KeytabProperty: keytab})
}

func TestKerberosWithPrivacy(t *testing.T) {
	const ticketLife = 8 * time.Second
	h, site := secure(t, "private", "", servers.Site{
		"hadoop.rpc.protection":                   "privacy",
		"dfs.encrypt.data.transfer":               "true",
		"dfs.encrypt.data.transfer.cipher.suites": "AES/CTR/NoPadding",
	}, "-maxlife", "8s")

	t.Run("JobOutlivesItsTickets", func(t *testing.T) {
		copyAcross(t, h, site, func(_ *running, release func()) {
			// A restart makes the job log in again, by when its first tickets have expired.
			expired := time.After(ticketLife)
			h.NameNodes[0].Kill()
			<-expired
			release()
			must(t, h.NameNodes[0].Start())
		})
	})

	t.Run("RequestsAreEncrypted", func(t *testing.T) {
		address, sent := tap(t, strings.TrimPrefix(h.URI, "hdfs://"))
		store, dir := open(t, site.With(servers.Site{"fs.defaultFS": "hdfs://" + address}))
		must(t, store.Mkdir(t.Context(), dir.Join("confidential")))
		if wire := sent(); !bytes.HasPrefix(wire, []byte("hrpc")) || bytes.Contains(wire, []byte("confidential")) {
			t.Errorf("the wire carried %q", wire)
		}
	})
}

func TestKerberosWithIntegrity(t *testing.T) {
	h, site := secure(t, "etl", "localhost", servers.Site{"hadoop.rpc.protection": "integrity", "dfs.data.transfer.protection": "integrity"})

	t.Run("Contract", func(t *testing.T) {
		store, dir := open(t, site)
		storetest.Contract(t, store, dir)
	})

	t.Run("TicketFromKinit", func(t *testing.T) {
		t.Setenv("KRB5CCNAME", "FILE:"+filepath.Join(t.TempDir(), "tickets"))
		store, dir := open(t, h.Site)
		wantReason(t, store.Mkdir(t.Context(), dir), failure.LoginRefused)
		must(t, exec.Command("kinit", "-k", "-t", site[settings.KeytabProperty], "etl").Run())
		must(t, store.Mkdir(t.Context(), dir))
	})

	t.Run("NameNodeUnderAnotherName", func(t *testing.T) {
		// This spelling reaches the same host, and the KDC knows no principal under it.
		_, port, _ := net.SplitHostPort(strings.TrimPrefix(h.URI, "hdfs://"))
		service, _, _ := strings.Cut(h.Principal, "/")
		store, dir := open(t, site.With(servers.Site{
			"fs.defaultFS": "hdfs://LocalHost:" + port, "dfs.namenode.kerberos.principal": service + "/_HOST@" + servers.Realm,
		}))
		must(t, store.Mkdir(t.Context(), dir))
	})

	t.Run("StockConfigurationOfRHEL9", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "krb5.conf")
		must(t, os.WriteFile(file, []byte("[libdefaults]\n dns_canonicalize_hostname = fallback\ninclude "+kdc(t).Config+"\n"), 0o600))
		t.Setenv("KRB5_CONFIG", file)
		store, dir := open(t, site)
		must(t, store.Mkdir(t.Context(), dir))
	})

	t.Run("RefusedLoginsAreNoOutage", func(t *testing.T) {
		keys, err := os.ReadFile(site[settings.KeytabProperty])
		must(t, err)
		cut := filepath.Join(t.TempDir(), "cut")
		must(t, os.WriteFile(cut, keys[:len(keys)-3], 0o600))
		for want, change := range map[string]servers.Site{
			"nobody":            {"lifeboat.kerberos.principal": "nobody"},
			"log in as":         {settings.KeytabProperty: h.Keytab},
			"is not a keytab":   {settings.KeytabProperty: cut},
			"no such file":      {settings.KeytabProperty: cut + "-missing"},
			"PRINCIPAL_UNKNOWN": {"dfs.namenode.kerberos.principal": "nn/_HOST@" + servers.Realm},
			"without Kerberos":  {"hadoop.security.authentication": "simple"},
			"less protection":   {"hadoop.rpc.protection": "privacy"},
		} {
			store, dir := open(t, site.With(change).With(servers.Site{"lifeboat.storage.wait": "2s"}))
			_, err := store.Stat(t.Context(), dir)
			if failure.ReasonOf(err) != failure.LoginRefused || !strings.Contains(err.Error(), want) {
				t.Errorf("with %v: got %v (%s), want LoginRefused with %q", change, err, failure.ReasonOf(err), want)
			}
		}
	})

	t.Run("DeadKDCIsAnOutage", func(t *testing.T) {
		kdc(t).Kill()
		defer func() { must(t, kdc(t).Start()) }()
		store, dir := open(t, site.With(servers.Site{"lifeboat.storage.wait": "1s"}))
		wantReason(t, store.Mkdir(t.Context(), dir), failure.HDFSUnavailable)
	})
}

// tap relays connections to target, and records what clients send.
func tap(t *testing.T, target string) (address string, sent func() []byte) {
	record := &recorder{}
	listener, err := servers.Relay(group.Address(), target, func(client, server net.Conn) {
		servers.Join(client, server, io.TeeReader(client, record), server)
	})
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener.Addr().String(), record.bytes
}

type recorder struct {
	mu   sync.Mutex
	seen []byte
}

func (r *recorder) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.seen = append(r.seen, p...)
	return len(p), nil
}

func (r *recorder) bytes() []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	return bytes.Clone(r.seen)
}
