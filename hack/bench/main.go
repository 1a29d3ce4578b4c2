// Command bench measures Lifeboat, and prints the tables of docs/performance.md.
// Run it from the repository's top folder, on a Linux machine that is otherwise idle.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

// A bench is one run of the command.
type bench struct {
	data

	// workDir is where commands run and write.
	workDir string
	runs    int
	only    *regexp.Regexp
	// withDefault adds Hadoop's default settings, which take the longest.
	withDefault bool
	// verify has Hadoop run each of the sites' jobs once, to compare the outputs.
	verify      bool
	readyMemory bool
	earlier     string
}

func main() {
	log.SetFlags(0)
	dir := flag.String("data", filepath.Join(os.TempDir(), "lifeboat-bench"), "folder for inputs, which are kept, and outputs")
	runs := flag.Int("runs", 3, "runs to take the median of")
	only := flag.String("only", "", "measure only the rows that match this regular expression")
	withDefault := flag.Bool("default", true, "also run Hadoop with its default settings, once")
	verify := flag.Bool("verify", true, "compare the outputs of sites and stores with Hadoop's, which are kept")
	readyMemory := flag.Bool("ready-memory", true, "touch and free 3 GiB before each run; turn it off under a memory limit")
	earlier := flag.String("earlier", "", "the binary of another build, for the table against")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: bench [flags] [peers] [cores] [growth] [limits] [sites] [wide] [stores] [link] [against]")
		flag.PrintDefaults()
	}
	flag.Parse()

	// Unbuffered, a Python script would measure its own system calls.
	check(os.Unsetenv("PYTHONUNBUFFERED"))
	binary := must(filepath.Abs("bin/lifeboat"))
	folder := must(filepath.Abs(*dir))
	b := &bench{data{folder, binary}, folder, *runs, must(regexp.Compile(*only)), *withDefault, *verify, *readyMemory, *earlier}
	check(os.MkdirAll(b.dir, 0o777))
	tables := map[string]func(){
		"peers": b.peers, "cores": b.cores, "growth": b.growth, "limits": b.limits,
		"sites": b.sites, "wide": b.wide, "stores": b.stores, "link": b.link, "against": b.against,
	}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"peers", "cores", "growth", "limits", "sites", "wide", "stores", "link"}
	}
	for _, name := range names {
		if tables[name] == nil {
			flag.Usage()
			os.Exit(2)
		}
		tables[name]()
		fmt.Println()
	}
}

func check(err error) {
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
