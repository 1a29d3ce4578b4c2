package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/klauspost/compress/gzip"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/javatext"
)

// dictionary comes with Debian's dict-gcide.
const dictionary = "/usr/share/dictd/gcide.dict.dz"

// rowsPerGB is for rows of 100 bytes.
const rowsPerGB = 10_000_000

// data makes each input the first time that it is asked for.
type data struct{ dir, lifeboat string }

func (d data) folder(name string, fill func(dir string)) string {
	dir := filepath.Join(d.dir, name)
	if _, err := os.Stat(dir); err != nil {
		log.Println("making", dir)
		check(os.RemoveAll(dir + ".new"))
		fill(dir + ".new")
		check(os.Rename(dir+".new", dir))
	}
	return dir
}

func (d data) file(name, file string, write func(w *bufio.Writer)) string {
	return d.folder(name, func(dir string) {
		check(os.Mkdir(dir, 0o777))
		out := must(os.Create(filepath.Join(dir, file)))
		w := bufio.NewWriterSize(out, 1<<20)
		write(w)
		check(w.Flush())
		check(out.Sync())
		check(out.Close())
	})
}

// english is the dictionary with its few stray bytes replaced as Hadoop would
// replace them, since DuckDB refuses text that is not UTF-8.
func english() []byte {
	file := must(os.Open(dictionary))
	defer file.Close()
	return javatext.Decode(must(io.ReadAll(must(gzip.NewReader(file)))))
}

func repeatEnglish(w io.Writer, copies int) {
	text := english()
	for range copies {
		must(w.Write(text))
	}
}

func (d data) text(gigabytes int) string {
	return d.file(fmt.Sprintf("text-%dgb", gigabytes), "text", func(w *bufio.Writer) { repeatEnglish(w, 25*gigabytes) })
}

func (d data) gzippedText() string {
	return d.file("text-gzip", "text.gz", func(w *bufio.Writer) {
		compressor := must(gzip.NewWriterLevel(w, gzip.BestSpeed))
		repeatEnglish(compressor, 25)
		check(compressor.Close())
	})
}

// shortText is 200 MB.
func (d data) shortText() string {
	return d.file("text-200mb", "text", func(w *bufio.Writer) { repeatEnglish(w, 5) })
}

func (d data) bzippedText() string {
	return d.file("text-bzip2", "text.bz2", func(w *bufio.Writer) {
		compressor := exec.Command("lbzip2", "-c", filepath.Join(d.shortText(), "text"))
		compressor.Stdout = w
		check(compressor.Run())
	})
}

// visits is five million rows of a user, a number and a page. No number repeats, since
// Hadoop leaves the order of equal keys open.
func (d data) visits() string {
	return d.file("user-visits", "rows", func(w *bufio.Writer) {
		random := rand.New(rand.NewPCG(3, 3))
		for _, number := range random.Perm(5_000_000) {
			must(fmt.Fprintf(w, "user%d\t%d\t/page/%d\n", random.IntN(200_000), number, random.IntN(10_000)))
		}
	})
}

func (d data) smallFiles(count, size int) string {
	return d.folder(fmt.Sprintf("files-%dx%d", count, size), func(dir string) {
		check(os.Mkdir(dir, 0o777))
		text := english()
		for i := range count {
			piece := text[i*size%(len(text)-size):][:size]
			check(os.WriteFile(filepath.Join(dir, fmt.Sprint(i)), bytes.ToValidUTF8(piece, nil), 0o666))
		}
	})
}

func writeLetters(w *bufio.Writer, random *rand.Rand, n int, end byte) {
	letters := w.AvailableBuffer()
	for range n {
		letters = append(letters, 'a'+byte(random.IntN(26)))
	}
	must(w.Write(append(letters, end)))
}

// rows are 100 bytes each. A share of them has one key, and the rest have
// random keys that are long enough never to repeat.
func (d data) rows(name string, hotShare float64) string {
	return d.file(name, "rows", func(w *bufio.Writer) {
		random := rand.New(rand.NewPCG(1, 1))
		for range rowsPerGB {
			if random.Float64() < hotShare {
				must(w.WriteString("thehottestkeyyet\t"))
			} else {
				writeLetters(w, random, 16, '\t')
			}
			writeLetters(w, random, 82, '\n')
		}
	})
}

// distinctWords is 1.3 GB of words of which hardly any repeats.
func (d data) distinctWords() string {
	return d.file("distinct-words", "words", func(w *bufio.Writer) {
		random := rand.New(rand.NewPCG(2, 2))
		for word := 1; word <= 100_000_000; word++ {
			writeLetters(w, random, 12, " \n"[1-min(1, word%10)])
		}
	})
}

func (d data) tera(gigabytes int) string {
	return d.folder(fmt.Sprintf("tera-%dgb", gigabytes), func(dir string) {
		check(exec.Command(d.lifeboat, "builtin", "teragen", fmt.Sprint(gigabytes*rowsPerGB), dir).Run())
	})
}
