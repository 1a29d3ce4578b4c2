//go:build hadoop

package storage

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// writeWithoutKeys writes to the bucket with no keys in the site files.
func writeWithoutKeys(t *testing.T, more servers.Site) error {
	store, dir := open(t, bucket(t).Site.With(servers.Site{"fs.s3a.access.key": "", "fs.s3a.secret.key": "", "lifeboat.storage.wait": "1s"}).With(more))
	return store.Mkdir(t.Context(), dir)
}

func TestCredentialsFromTheEnvironment(t *testing.T) {
	wantReason(t, writeWithoutKeys(t, nil), failure.LoginRefused)
	t.Setenv("AWS_ACCESS_KEY_ID", servers.AccessKey)
	t.Setenv("AWS_SECRET_ACCESS_KEY", servers.SecretKey)
	must(t, writeWithoutKeys(t, nil))
}

func TestCredentialsFromWebIdentity(t *testing.T) {
	sts := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("WebIdentityToken") != "the pod's token" {
			http.Error(w, "<ErrorResponse><Error><Code>AccessDenied</Code></Error></ErrorResponse>", http.StatusForbidden)
			return
		}
		fmt.Fprintf(w, `<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
			<AccessKeyId>%s</AccessKeyId><SecretAccessKey>%s</SecretAccessKey><Expiration>2999-01-01T00:00:00Z</Expiration>
			</Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`, servers.AccessKey, servers.SecretKey)
	}))
	defer sts.Close()
	token := filepath.Join(t.TempDir(), "token")
	t.Setenv("AWS_ENDPOINT_URL_STS", sts.URL)
	t.Setenv("AWS_ROLE_ARN", "arn:aws:iam::000000000000:role/etl")
	t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", token)
	must(t, os.WriteFile(token, []byte("another token"), 0o600))
	wantReason(t, writeWithoutKeys(t, nil), failure.LoginRefused)
	must(t, os.WriteFile(token, []byte("the pod's token"), 0o600))
	must(t, writeWithoutKeys(t, nil))
}

// The SDK is pointed at a stand-in on loopback before it is allowed to ask at all.
func TestInstanceMetadataIsOptIn(t *testing.T) {
	var asked atomic.Bool
	metadata := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Store(true)
		w.Header().Set("X-Aws-Ec2-Metadata-Token-Ttl-Seconds", "300")
		if !strings.HasSuffix(r.URL.Path, "/role") {
			fmt.Fprint(w, "role")
			return
		}
		fmt.Fprintf(w, `{"Code": "Success", "AccessKeyId": %q, "SecretAccessKey": %q, "Expiration": "2999-01-01T00:00:00Z"}`,
			servers.AccessKey, servers.SecretKey)
	}))
	defer metadata.Close()
	t.Setenv("AWS_EC2_METADATA_SERVICE_ENDPOINT", metadata.URL)
	t.Setenv("AWS_EC2_METADATA_DISABLED", "false")

	wantReason(t, writeWithoutKeys(t, nil), failure.LoginRefused)
	if asked.Load() {
		t.Error("the service was asked without leave")
	}
	must(t, writeWithoutKeys(t, servers.Site{"lifeboat.s3.instance.metadata": "true"}))
}

func TestRefusedKeysAreNamedButNotShown(t *testing.T) {
	for _, property := range []string{"fs.s3a.access.key", "fs.s3a.secret.key"} {
		report := filepath.Join(t.TempDir(), "report.json")
		result := lifeboat.Run(t, command(t, bucket(t).Site.With(servers.Site{property: "wrong-credential"}),
			"builtin", "--report", report, "wordcount", "/in", "/out"))
		saved, err := os.ReadFile(report)
		must(t, err)
		said := result.Stdout + result.Stderr + string(saved)
		if !strings.Contains(said, string(failure.LoginRefused)) ||
			strings.Contains(said, "wrong-credential") || strings.Contains(said, servers.SecretKey) {
			t.Errorf("with a wrong %s:\n%s", property, said)
		}
	}
}
