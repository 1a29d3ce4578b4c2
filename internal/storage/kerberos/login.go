// Package kerberos logs in as Hadoop's client would, and knows the user's name.
package kerberos

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	krb "github.com/jcmturner/gokrb5/v8/client"
	"github.com/jcmturner/gokrb5/v8/config"
	"github.com/jcmturner/gokrb5/v8/credentials"
	"github.com/jcmturner/gokrb5/v8/keytab"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// Login uses the keytab if there is one, and else the ticket that kinit left. A
// client with a keytab gets new tickets for as long as it lives.
func Login(job *settings.Settings) (*krb.Client, error) {
	p, err := readProfile()
	if err != nil {
		return nil, err
	}
	realms, err := p.parse()
	if err != nil {
		return nil, err
	}
	principal, file := job.Principal, job.Keytab
	if principal == "" && file == "" {
		return loginFromCache(p, realms)
	}
	if principal == "" || file == "" {
		return nil, failure.New(failure.InvalidJob, "lifeboat.kerberos.principal and lifeboat.kerberos.keytab must be set together")
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, failure.New(failure.LoginRefused, "read the keytab: %v", err)
	}
	keys := keytab.New()
	// The parser's errors quote the file, keys and all.
	if keys.Unmarshal(content) != nil {
		return nil, failure.New(failure.LoginRefused, "%s is not a keytab; a Secret must hold its bytes unchanged", file)
	}
	name, realm, _ := strings.Cut(principal, "@")
	client := krb.NewWithKeytab(name, cmp.Or(realm, realms.LibDefaults.DefaultRealm), keys, realms, krb.DisablePAFXFAST(true))
	if err := client.Login(); err != nil {
		if IsOutage(err.Error()) {
			return nil, failure.New(failure.HDFSUnavailable, "no KDC answers: %v", err)
		}
		return nil, failure.New(failure.LoginRefused, "log in as %s: %v", principal, err)
	}
	return client, nil
}

func loginFromCache(p *profile, realms *config.Config) (*krb.Client, error) {
	cache, err := p.loadCache()
	var client *krb.Client
	if err == nil {
		client, err = krb.NewFromCCache(cache, realms, krb.DisablePAFXFAST(true))
	}
	if err != nil {
		return nil, failure.New(failure.LoginRefused,
			"the cluster uses Kerberos: give a principal with its keytab, or run kinit (%v)", err)
	}
	return client, nil
}

func (p *profile) loadCache() (cache *credentials.CCache, err error) {
	file, err := p.ticketFile()
	if err != nil {
		return nil, err
	}
	defer func() {
		// The parser reads past the end of a short file.
		if recover() != nil {
			err = fmt.Errorf("%s is not a ticket cache", file)
		}
	}()
	return credentials.LoadCCache(file)
}

// IsOutage reports whether an error says that no KDC answers. It reads text,
// because that is all that the client passes on.
func IsOutage(text string) bool {
	return strings.Contains(text, "Networking_Error") && !strings.Contains(text, "no KDCs defined")
}
