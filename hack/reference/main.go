// Command reference writes the pages of the manual that are derived from code.
package main

//go:generate go run . ../../docs

import (
	"cmp"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/compat"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

func main() {
	crd, err := crdPage()
	for name, text := range map[string]string{"crd.md": crd, "settings.md": settingsPage(), "compatibility.md": compat.Page()} {
		if err = cmp.Or(err, os.WriteFile(filepath.Join(os.Args[1], name), []byte(text), 0o644)); err != nil {
			log.Fatal(err)
		}
	}
}

func settingsPage() string {
	rows := map[bool]string{}
	for _, s := range settings.Table() {
		cells := []string{s.Property, strings.Join(s.Choices, "`, `"), s.Default, "", s.Field}
		if s.Flag != "" {
			cells[3] = "--" + s.Flag
		}
		if s.OldProperty != "" {
			s.Help += "; also `" + s.OldProperty + "`"
		}
		cells[1] = cmp.Or(cells[1], s.Argument, "true`, `false")
		rows[s.Internal] += strings.ReplaceAll("| `"+strings.Join(cells, "` | `")+"` | ", "``", "") + s.Help + " |\n"
	}
	const header = "| Property | Value | Default | Flag | Field | Meaning |\n|---|---|---|---|---|---|\n"
	return `<!-- Generated from internal/settings/table.go by "make generate". -->
# Settings

Each of Lifeboat's settings is a Hadoop property, so -D and the site files can set it. A flag, or a field of a
[MapReduceJob](crd.md), beats both. A bad value is refused before any work, and an unknown lifeboat.* name gets a warning.

` + header + rows[false] + "\n## Set by the operator, or by Lifeboat itself\n\n" + header + rows[true]
}
