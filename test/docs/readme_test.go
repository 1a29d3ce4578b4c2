package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/manual"
)

func readme(t *testing.T) manual.Page {
	t.Helper()
	for _, page := range manual.Pages(t) {
		if page.Name == "README.md" && page.Has(manual.Plain) {
			return page
		}
	}
	t.Fatal("there is no README with a command to run")
	return manual.Page{}
}

func shell(t *testing.T, dir, script string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash", append([]string{"-euc", script, "bash"}, args...)...)
	cmd.Dir = dir
	return lifeboat.Succeed(t, cmd).Stdout
}

// clone returns a fresh clone of the files as they stand, committed or not.
func clone(t *testing.T) (dir string) {
	t.Helper()
	origin := manual.Copy(t)
	shell(t, origin, `export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
		git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test && git tag v1.2.3`)
	dir = filepath.Join(t.TempDir(), "my clone")
	shell(t, "/", `git clone -q "file://$1" "$2"`, origin, dir)
	return dir
}

func TestReadmeWorksInAFreshClone(t *testing.T) {
	t.Parallel()
	readme(t).Run(t, manual.Plain, clone(t))
}

func TestReadmeWorksInAnUnpackedArchive(t *testing.T) {
	t.Parallel()
	source, elsewhere := clone(t), t.TempDir()
	name := "lifeboat-v1.2.3-" + runtime.GOOS + "-" + runtime.GOARCH
	shell(t, source, `unset VERSION MAKEFLAGS; make dist PLATFORMS="$1" && cd dist && shasum -a 256 -c SHA256SUMS && tar -xzf "$2.tar.gz" -C "$3"`,
		runtime.GOOS+"/"+runtime.GOARCH, name, elsewhere)
	if err := os.RemoveAll(source); err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(elsewhere, name)
	if got := shell(t, dir, "bin/kubectl-lifeboat --version"); !strings.HasPrefix(got, "kubectl lifeboat version v1.2.3 ") {
		t.Errorf("the archive's binary says %q", got)
	}
	readme(t).Run(t, manual.Plain, dir)
}
