// Package manual reads the README and the pages under docs/, and runs their
// commands. A fence's first line says what becomes of its block:
//
//	```sh           runs on any machine, in a copy of the repository
//	```sh hadoop    runs with Java and Hadoop's jars
//	```sh cluster   runs against a cluster that has the operator
//	```sh site      runs against real HDFS and YARN, with the reader's paths replaced
//	```sh example   needs the reader's own systems, and is only checked
//	```text output  holds lines that the block before it must print
package manual

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// The kinds of block.
const (
	Plain   = "sh"
	Hadoop  = "sh hadoop"
	Cluster = "sh cluster"
	Site    = "sh site"
	Example = "sh example"
	Output  = "text output"
)

// A Page is one Markdown file.
type Page struct {
	// Name is its path in the repository.
	Name string
	// Prose is what lies outside the blocks.
	Prose  string
	Blocks []Block
}

// A Block is a fenced part of a page.
type Block struct {
	// Where is its page and line.
	Where      string
	Kind, Text string
}

// Pages returns every page.
func Pages(t *testing.T) (pages []Page) {
	t.Helper()
	root := os.DirFS(lifeboat.Root(t))
	top, _ := fs.Glob(root, "*.md") // Only a bad pattern is an error.
	docs, _ := fs.Glob(root, "docs/*.md")
	for _, name := range append(top, docs...) {
		text, err := fs.ReadFile(root, name)
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, parse(name, string(text)))
	}
	return pages
}

// Blocks returns every page's blocks of one kind, of which there must be some.
func Blocks(t *testing.T, kind string) (blocks []Block) {
	t.Helper()
	for _, page := range Pages(t) {
		blocks = append(blocks, slices.DeleteFunc(page.Blocks, func(b Block) bool { return b.Kind != kind })...)
	}
	if len(blocks) == 0 {
		t.Fatalf("the manual has no block of kind %q", kind)
	}
	return blocks
}

func parse(name, text string) Page {
	page, inBlock, indent := Page{Name: name}, false, ""
	for i, line := range slices.Collect(strings.Lines(text)) {
		before, kind, isFence := strings.Cut(line, "```")
		switch isFence = isFence && strings.TrimSpace(before) == ""; {
		case isFence && !inBlock:
			inBlock, indent = true, before
			page.Blocks = append(page.Blocks, Block{Where: fmt.Sprintf("%s:%d", name, i+1), Kind: strings.TrimSpace(kind)})
		case isFence:
			inBlock = false
		case inBlock:
			page.Blocks[len(page.Blocks)-1].Text += strings.TrimPrefix(line, indent)
		default:
			page.Prose += line
		}
	}
	return page
}

// Has reports whether the page has a block of that kind.
func (p Page) Has(kind string) bool {
	return slices.ContainsFunc(p.Blocks, func(b Block) bool { return b.Kind == kind })
}

// Run runs the page's plain blocks and those of kind, in order, in one shell in
// dir. The variables in env are added to the test's own.
func (p Page) Run(t *testing.T, kind, dir string, env ...string) {
	t.Helper()
	const mark = "\n=== block at "
	var script strings.Builder
	wanted := map[string]string{}
	last := ""
	for _, block := range p.Blocks {
		switch {
		case block.Kind == Plain || block.Kind == kind:
			last = block.Where
			fmt.Fprintf(&script, "echo '%s%s'\n%s", mark, last, block.Text)
		case block.Kind == Output && last != "":
			wanted[last] += block.Text
		case strings.HasPrefix(block.Kind, Plain):
			last = ""
		}
	}
	cmd := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", script.String())
	cmd.Dir, cmd.Env = dir, append(lifeboat.Command(t).Env, env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("the last block below failed: %v\n%s", err, out)
	}
	for _, section := range strings.Split(string(out), mark)[1:] {
		where, printed, _ := strings.Cut(section, "\n")
		for line := range strings.Lines(wanted[where]) {
			if !strings.Contains(squeeze(printed), squeeze(line)) {
				t.Errorf("%s does not print %q, but:\n%s", where, line, printed)
			}
		}
	}
}

// squeeze lets a page show a tab as spaces.
func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// Copy returns a copy of the repository with nothing built.
func Copy(t *testing.T) (dir string) {
	t.Helper()
	cmd := exec.Command("bash", "-o", "pipefail", "-c",
		`tar -c --exclude ./.git --exclude ./bin --exclude ./dist --exclude ./out . | tar -x -C "$0"`, t.TempDir())
	cmd.Dir = lifeboat.Root(t)
	lifeboat.Succeed(t, cmd)
	return cmd.Args[len(cmd.Args)-1]
}

// RunAll runs each page that has a block of kind, in a copy of the repository
// of its own, with the built binaries on the PATH. setUp returns the variables
// to add for a page.
func RunAll(t *testing.T, kind string, setUp func(*testing.T) (env []string)) {
	for _, page := range Pages(t) {
		if !page.Has(kind) {
			continue
		}
		t.Run(filepath.Base(page.Name), func(t *testing.T) {
			t.Parallel()
			dir := Copy(t)
			lifeboat.Succeed(t, exec.Command("cp", "-PRp", filepath.Dir(lifeboat.Binary(t)), filepath.Join(dir, "bin")))
			page.Run(t, kind, dir, append(setUp(t), "PATH="+filepath.Join(dir, "bin")+":"+os.Getenv("PATH"))...)
		})
	}
}
