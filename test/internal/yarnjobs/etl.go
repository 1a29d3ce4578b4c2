package yarnjobs

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// EtlJar writes the manual's etl.jar into dir, and returns its path. It has no gate.
func EtlJar(t testing.TB, dir string) string {
	t.Helper()
	classes := jars.Compile(t, lifeboat.Root(t, "test", "internal", "yarnjobs", "testdata", "Etl.java"))
	jar := filepath.Join(dir, "etl.jar")
	if err := os.WriteFile(jar, classes.Jar(t), 0o644); err != nil {
		t.Fatal(err)
	}
	return jar
}
