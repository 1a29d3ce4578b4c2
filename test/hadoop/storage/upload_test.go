//go:build hadoop

package storage

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

func TestAConvertedScriptFindsItsUploadedFiles(t *testing.T) {
	site := bucket(t).Site.With(cluster(t).Site)
	_, dir := open(t, site)
	content := numberedLines(2 << 20)
	sum := fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
	for _, uploads := range []string{dir.String(), "s3a://" + servers.Bucket + dir.Name} {
		file := filepath.Join(t.TempDir(), "big list")
		must(t, os.WriteFile(file, []byte(content), 0o644))
		manifest := lifeboat.Succeed(t, command(t, site, "convert", "--upload-to", uploads, "--",
			"lifeboat", "exec", "-files", file, "--", "sh", "-c", "sha256sum 'big list'")).Stdout
		if !strings.Contains(manifest, uploads+"/"+sum+"/") {
			t.Errorf("the manifest names no upload:\n%s", manifest)
		}
		must(t, os.Remove(file))

		run := command(t, site, "run", "-f", "-")
		run.Stdin = strings.NewReader(manifest)
		// Each of the two site files has its own copy of the keys.
		for _, suffix := range []string{"=", "_2="} {
			run.Env = append(run.Env, "FS_S3A_ACCESS_KEY"+suffix+site["fs.s3a.access.key"], "FS_S3A_SECRET_KEY"+suffix+site["fs.s3a.secret.key"])
		}
		if got := lifeboat.Succeed(t, run).Stdout; !strings.HasPrefix(got, sum) {
			t.Errorf("from %s the script got %q, want %s", uploads, got, sum)
		}
	}
}
