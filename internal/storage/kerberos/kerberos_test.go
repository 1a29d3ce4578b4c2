package kerberos

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// useConfig writes files into a new folder, which they call DIR, and makes its krb5.conf the one in use.
func useConfig(t *testing.T, files map[string]string) {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(text, "DIR", dir)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("KRB5_CONFIG", filepath.Join(dir, "krb5.conf"))
}

func TestAConfigurationAsSitesHaveIt(t *testing.T) {
	useConfig(t, map[string]string{
		"krb5.conf": "\ufeff" + strings.ReplaceAll(`includedir DIR/conf.d/
includedir /no/such/folder
[libdefaults]
  dns_canonicalize_hostname = fallback
  default_realm = LATER.TEST
  CORP.TEST = {
    default_realm = NESTED.TEST
  }
[realms]
  CORP.TEST = {
    auth_to_local_names = {
      kdc = nobody
    }
    kdc = second.corp.test
  }
[domain_realm]
  .corp.test = CORP.TEST
`, "\n", "\r\n"),
		"conf.d/site":        "[libdefaults]\ndefault_realm = CORP.TEST\n[realms]\nCORP.TEST = {\nkdc = first.corp.test:750\n}\n",
		"conf.d/old.rpmsave": "[libdefaults]\ndefault_realm = OLD.TEST\n",
	})
	p, err := readProfile()
	if err != nil {
		t.Fatal(err)
	}
	c, err := p.parse()
	if err != nil || c.LibDefaults.DefaultRealm != "CORP.TEST" || c.ResolveRealm("nn.corp.test") != "CORP.TEST" ||
		len(c.Realms) != 1 || !slices.Equal(c.Realms[0].KDC, []string{"first.corp.test:750", "second.corp.test:88"}) {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	useConfig(t, map[string]string{"krb5.conf": "include DIR/krb5.conf"})
	if _, err := Login(&settings.Settings{}); err == nil || !strings.Contains(err.Error(), "nested") {
		t.Errorf("a file that includes itself gives %v", err)
	}
	useConfig(t, map[string]string{"krb5.conf": "[libdefaults]\n"})
	for _, cache := range []string{"KCM:", "KEYRING:persistent:0"} {
		t.Setenv("KRB5CCNAME", cache)
		if _, err := Login(&settings.Settings{}); err == nil || !strings.Contains(err.Error(), cache) || !strings.Contains(err.Error(), "KRB5CCNAME=FILE:") {
			t.Errorf("%s gives %v", cache, err)
		}
	}
}
