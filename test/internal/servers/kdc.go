package servers

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Realm is the realm of every KDC.
const Realm = "LIFEBOAT.TEST"

// A KDC is MIT's Kerberos server, from Debian's krb5-kdc and krb5-admin-server.
type KDC struct {
	*Daemon
	// Config is the krb5.conf for clients: KRB5_CONFIG, or Java's java.security.krb5.conf.
	Config string
	dir    string
}

// Arguments: realm, address, folder.
const krb5Conf = `[libdefaults]
  default_realm = %[1]s
  dns_lookup_kdc = false
  dns_lookup_realm = false
  dns_canonicalize_hostname = false
  rdns = false
  udp_preference_limit = 1
[realms]
  %[1]s = {
    kdc = %[2]s
  }
`

const kdcConf = `[kdcdefaults]
  kdc_listen = %[2]s
  kdc_tcp_listen = %[2]s
[realms]
  %[1]s = {
    database_name = %[3]s/principals
    key_stash_file = %[3]s/stash
    supported_enctypes = aes256-cts-hmac-sha1-96:normal aes128-cts-hmac-sha1-96:normal
  }
[logging]
  kdc = STDERR
`

// StartKDC starts a KDC with no principals.
func (g *Group) StartKDC() (*KDC, error) {
	dir, err := g.Folder("kdc")
	if err != nil {
		return nil, err
	}
	k, address := &KDC{Config: filepath.Join(dir, "krb5.conf"), dir: dir}, g.Address()
	if err := os.WriteFile(k.Config, fmt.Appendf(nil, krb5Conf, Realm, address), 0o644); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, "kdc.conf"), fmt.Appendf(nil, kdcConf, Realm, address, dir), 0o644); err != nil {
		return nil, err
	}
	if err := run(k.command("kdb5_util", "create", "-s", "-r", Realm, "-P", "only-for-tests")); err != nil {
		return nil, err
	}
	if k.Daemon, err = g.Daemon("kdc", k.command("krb5kdc", "-n"), Listening(address)); err != nil {
		return nil, err
	}
	return k, k.Start()
}

// AddPrincipal makes name@Realm and returns its keytab file. options are those
// of kadmin's addprinc, such as "-maxlife", "10s".
func (k *KDC) AddPrincipal(name string, options ...string) (keytab string, err error) {
	keytab = filepath.Join(k.dir, strings.ReplaceAll(name, "/", "_")+".keytab")
	add := append(append([]string{"addprinc", "-randkey"}, options...), name)
	if err := run(k.command("kadmin.local", add...)); err != nil {
		return "", err
	}
	return keytab, run(k.command("kadmin.local", "ktadd", "-k", keytab, name))
}

func (k *KDC) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join("/usr/sbin", name), args...)
	cmd.Env = append(os.Environ(), "KRB5_CONFIG="+k.Config, "KRB5_KDC_PROFILE="+filepath.Join(k.dir, "kdc.conf"))
	return cmd
}
