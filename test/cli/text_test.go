package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// TestUsersTextStaysText gives each verb names and data that a terminal or a browser
// would obey, and looks for them in everything that the verb writes.
func TestUsersTextStaysText(t *testing.T) {
	const text = "x\x1b[2J\u009b\u202e<script>y"
	dir := t.TempDir()
	for name, content := range map[string]string{
		"in" + text + "/" + text: text + "\n",
		"other/" + text:          "z" + text + "\n",
		"noisy":                  "#!/bin/sh\nprintf '%s\\n' '" + text + "' 'reporter:counter:" + text + "," + text + ",1' 'reporter:status:" + text + "' >&2\ncat\nexit $1\n",
		"job.yaml":               "apiVersion: lifeboat.dev/v1alpha1\nkind: MapReduceJob\nmetadata: {name: w}\nspec: {\"x\\e[2J\": 1}\n",
	} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o755)); err != nil {
			t.Fatal(err)
		}
	}
	job := " -D mapreduce.job.name=@ -D lifeboat.@=@ -files noisy -input in@ -mapper "
	for _, line := range []string{
		"@", "help @", "--@", "version @", "completion @", "copy-self @/@", "builtin @", "builtin --memory @ wordcount a b",
		"builtin wordcount @ out", "builtin --dry-run --scratch scratch@ -D mapreduce.job.name=@ wordcount in@ out@",
		"streaming --report page.html" + job + "noisy_0 -output out@ -verbose",
		"streaming --report page.html" + job + "noisy_1 -output failed@",
		"streaming" + job + "noisy_0 -output out@", "streaming" + job + "@ -output absent", "streaming -@",
		"jar @", "diff in@ other", "diff --ignore-order in@ other", "diff @ other", "run -f @", "run -f job.yaml",
		"convert -- mapred streaming" + job + "@ -output @ -cmdenv A=@", "convert --name @ -- @", "convert -n @ -- hadoop jar @ @",
		"exec -- @", "hadoop-home noisy/@",
	} {
		var args []string
		for word := range strings.FieldsSeq(line) {
			args = append(args, strings.NewReplacer("@", text, "_", " ").Replace(word))
		}
		cmd := lifeboat.Command(t, args...)
		cmd.Dir = dir
		result := lifeboat.Run(t, cmd)
		page, _ := os.ReadFile(filepath.Join(dir, "page.html"))
		// A manifest is data. YAML escapes control characters, but keeps a mark of direction as it is.
		if args[0] == "convert" {
			result.Stdout = strings.ReplaceAll(result.Stdout, "\u202e", "")
		}
		if all := result.Stdout + result.Stderr + string(page); all == "" || strings.ContainsAny(all, "\x1b\u009b\u202e") {
			t.Errorf("%s wrote:\n%q", line, result.Stdout+result.Stderr)
		}
		if strings.Contains(line, "page.html") && (len(page) == 0 || strings.Contains(string(page), "<script>y")) {
			t.Errorf("%s wrote the page:\n%s", line, page)
		}
	}
}
