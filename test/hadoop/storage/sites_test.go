//go:build hadoop

package storage

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// hadoopClass runs a class of Hadoop's client with site as its site files, and returns what it prints.
func hadoopClass(t *testing.T, site servers.Site, args ...string) string {
	t.Helper()
	dir, err := group.ConfDir(site.Files())
	must(t, err)
	java := []string{"-XX:TieredStopAtLevel=1", "-Djava.security.krb5.conf=" + kdc(t).Config, "-cp", dir + ":" + jars.Hadoop(t, "client", "") + "/*"}
	return lifeboat.Succeed(t, exec.Command("java", append(java, args...)...)).Stdout
}

func TestHomeFoldersFollowHadoopsRules(t *testing.T) {
	t.Setenv("KRB5_CONFIG", kdc(t).Config)
	site := servers.Site{"fs.defaultFS": "hdfs://nn", "hadoop.security.authentication": "kerberos", "hadoop.security.auth_to_local": `
		RULE:[2:$1@$0](nn@.*TEST)s/.*/hdfs/
		RULE:[1:$1@$0](.*@AD\.CORP)s/@.*///L
		RULE:[2:$2-$1](.*-svc)s/[aeiou]/x/g
		RULE:[1:$1@$0](batch-.*)s/batch-([a-z]+)@.*/$1x/
		DEFAULT`}
	principals := []string{"nn/h@" + servers.Realm, "Alice@AD.CORP", "svc/europe@OTHER", "batch-etl@" + servers.Realm, "bob/h@" + servers.Realm}
	said := hadoopClass(t, site, append([]string{"org.apache.hadoop.security.HadoopKerberosName"}, principals...)...)
	home := func(site servers.Site) string {
		store, _ := open(t, site)
		path, err := store.Resolve(".")
		must(t, err)
		return path.Base()
	}
	for _, principal := range principals {
		if user := home(site.With(servers.Site{"lifeboat.kerberos.principal": principal})); !strings.Contains(said, principal+" to "+user+"\n") {
			t.Errorf("%s became %s, and Hadoop says:\n%s", principal, user, said)
		}
	}

	t.Setenv("KRB5CCNAME", filepath.Join(t.TempDir(), "tickets"))
	must(t, exec.Command("kinit", "-k", "-t", check(t)(kdc(t).AddPrincipal("batch-ops")), "batch-ops").Run())
	if user := home(site); user != "opsx" {
		t.Errorf("after kinit the user is %s", user)
	}
	t.Setenv("HADOOP_PROXY_USER", "carol")
	if user := home(site); user != "carol" {
		t.Errorf("the proxy user is %s", user)
	}
}

func TestAKeyInACredentialStoreIsRefused(t *testing.T) {
	site := bucket(t).Site.With(servers.Site{"hadoop.security.credential.provider.path": "localjceks://file" + filepath.Join(t.TempDir(), "s.jceks")})
	write := func(alias string) error {
		hadoopClass(t, site, "org.apache.hadoop.security.alias.CredentialShell", "create", alias, "-value", "hush")
		store, dir := open(t, site)
		return store.Mkdir(t.Context(), dir)
	}
	must(t, write("ldap.bind.password"))
	wantReason(t, write("fs.s3a.encryption.key"), failure.Unsupported)
}

func TestAnEmptyPageIsNotAnEmptyFolder(t *testing.T) {
	store, dir := open(t, through(t, func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		switch query := r.URL.Query(); {
		case !query.Has("list-type"):
			pass.ServeHTTP(w, r)
		case !query.Has("continuation-token"):
			fmt.Fprint(w, "<ListBucketResult><IsTruncated>true</IsTruncated><NextContinuationToken>more</NextContinuationToken></ListBucketResult>")
		default:
			fmt.Fprintf(w, "<ListBucketResult><Contents><Key>%spart-00000</Key></Contents></ListBucketResult>", query.Get("prefix"))
		}
	}))
	info, err := store.Stat(t.Context(), dir)
	entries, listErr := store.List(t.Context(), dir)
	if err != nil || listErr != nil || !info.IsDir || len(entries) != 1 {
		t.Errorf("the folder is %+v (%v), and holds %+v (%v)", info, err, entries, listErr)
	}
}

func TestExpiredCredentialsAreRenewedAndTheRequesterPays(t *testing.T) {
	var issued, requests atomic.Int64
	sts := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		issued.Add(1)
		fmt.Fprintf(w, `<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
			<AccessKeyId>%s</AccessKeyId><SecretAccessKey>%s</SecretAccessKey><Expiration>2999-01-01T00:00:00Z</Expiration>
			</Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`, servers.AccessKey, servers.SecretKey)
	}))
	defer sts.Close()
	token := filepath.Join(t.TempDir(), "token")
	must(t, os.WriteFile(token, []byte("the pod's token"), 0o600))
	t.Setenv("AWS_ENDPOINT_URL_STS", sts.URL)
	t.Setenv("AWS_ROLE_ARN", "arn:aws:iam::000000000000:role/etl")
	t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", token)
	site := through(t, func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if r.Header.Get("X-Amz-Request-Payer") != "requester" {
			t.Errorf("%s %s does not offer to pay", r.Method, r.URL)
		}
		// Each set of credentials is good for one request.
		if requests.Add(1) >= 2*issued.Load() {
			http.Error(w, "<Error><Code>ExpiredToken</Code></Error>", http.StatusBadRequest)
			return
		}
		pass.ServeHTTP(w, r)
	})
	store, dir := open(t, site.With(servers.Site{"fs.s3a.access.key": "", "fs.s3a.secret.key": "", "fs.s3a.requester.pays.enabled": "true"}))
	must(t, store.Mkdir(t.Context(), dir))
	if info, err := store.Stat(t.Context(), dir); err != nil || !info.IsDir || issued.Load() < 3 {
		t.Errorf("got %+v, %v, with %d sets of credentials", info, err, issued.Load())
	}
}
