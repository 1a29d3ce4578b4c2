package docs

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/manual"
)

func eachBlock(t *testing.T, visit func(manual.Block)) {
	for _, page := range manual.Pages(t) {
		for _, block := range page.Blocks {
			visit(block)
		}
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(lifeboat.Root(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestNoShellBlockEscapesTheTests(t *testing.T) {
	eachBlock(t, func(block manual.Block) {
		language, _, _ := strings.Cut(block.Kind, " ")
		if slices.Contains([]string{"sh", "bash", "shell", "console"}, language) &&
			!slices.Contains([]string{manual.Plain, manual.Hadoop, manual.Cluster, manual.Site, manual.Example}, block.Kind) {
			t.Errorf("%s: a block of kind %q; see package manual for the kinds", block.Where, block.Kind)
		}
	})
}

func TestExamplesUseRealVerbsAndFlags(t *testing.T) {
	command := regexp.MustCompile(`(?m)(?:^|[|&;(]|kubectl|^\w+=\S*) *(?:bin/)?lifeboat ([a-z-]+)([^\n|;#]*)`)
	eachBlock(t, func(block manual.Block) {
		if block.Kind != manual.Example {
			return
		}
		if out, err := exec.Command("bash", "-n", "-c", block.Text).CombinedOutput(); err != nil {
			t.Errorf("%s: %s", block.Where, out)
		}
		for _, match := range command.FindAllStringSubmatch(strings.ReplaceAll(block.Text, "\\\n", ""), -1) {
			help := lifeboat.Run(t, lifeboat.Command(t, match[1], "--help"))
			if help.ExitCode != 0 {
				t.Errorf("%s: %s", block.Where, help.Stderr)
			}
			for _, word := range strings.Fields(match[2]) {
				if word == "--" || strings.HasSuffix(word, ".jar") {
					break
				}
				if flag, _, _ := strings.Cut(word, "="); strings.HasPrefix(flag, "--") && !strings.Contains(help.Stdout, flag+" ") {
					t.Errorf("%s: %s has no flag %s", block.Where, match[1], flag)
				}
			}
		}
	})
}

func TestMakeTargetsExist(t *testing.T) {
	makefile, target := read(t, "Makefile"), regexp.MustCompile("(?m)(?:^|`)make ([a-z0-9-]+)")
	for _, page := range manual.Pages(t) {
		text := strings.ReplaceAll(page.Prose, "\n", " ")
		for _, block := range page.Blocks {
			text += "\n" + block.Text
		}
		for _, match := range target.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(makefile, "\n"+match[1]+":") {
				t.Errorf("%s: there is no make %s", page.Name, match[1])
			}
		}
	}
}

func TestManifestsAreValid(t *testing.T) {
	eachBlock(t, func(block manual.Block) {
		if block.Kind == "yaml" && strings.Contains(block.Text, "kind: MapReduceJob") {
			if err := new(jobspec.Manifest).Load(strings.NewReader(block.Text)); err != nil {
				t.Errorf("%s: %v", block.Where, err)
			}
		}
	})
}

func TestCommandLinePageIsComplete(t *testing.T) {
	page := read(t, "docs/cli.md")
	var names []string
	for _, flag := range slices.Concat(cmdline.Flags, cmdline.GenericOptions) {
		names = append(names, "`"+flag.String())
	}
	for _, match := range regexp.MustCompile(`(?m)^([a-z-]+)\t`).FindAllStringSubmatch(lifeboat.Succeed(t, lifeboat.Command(t, "__complete", "")).Stdout, -1) {
		names = append(names, "lifeboat "+match[1])
	}
	for _, name := range names {
		if !strings.Contains(page, name) {
			t.Errorf("docs/cli.md does not mention %s", name)
		}
	}
}
