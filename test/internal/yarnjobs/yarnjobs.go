// Package yarnjobs holds one word count, as a jar and as Streaming scripts, whose
// map tasks on YARN wait at a gate. That lets a test break the cluster in
// mid-run without any timing. Local tasks ignore the gate.
package yarnjobs

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// The job's input, and its whole output.
const (
	Input  = "to be or not\nto be\n"
	Output = "be\t2\nnot\t1\nor\t1\nto\t2\n"
	// OutputOfOutput is what the second job of a chain writes.
	OutputOfOutput = "1\t2\n2\t2\nbe\t1\nnot\t1\nor\t1\nto\t1\n"
)

var (
	// Mapper is the Streaming mapper. The variable GATE names its gate.
	//go:embed testdata/split.sh
	Mapper string
	// Reducer is the Streaming reducer.
	//go:embed testdata/sum.sh
	Reducer string

	//go:embed testdata/Words.java
	words []byte
)

// BuildJar compiles the jar in dir, against the Hadoop in jars, and returns its
// path. Its arguments are a gate and then paths: it counts each into the next,
// and only the last job waits.
func BuildJar(dir, jars string) (string, error) {
	if err := os.WriteFile(filepath.Join(dir, "Words.java"), words, 0o644); err != nil {
		return "", err
	}
	for _, args := range [][]string{
		{"javac", "-J-XX:TieredStopAtLevel=1", "-proc:none", "-cp", filepath.Join(jars, "*"), "-d", "classes", "Words.java"},
		{"jar", "--create", "--file=words.jar", "--main-class=Words", "-C", "classes", "."},
	} {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", cmd, err, out)
		}
	}
	return filepath.Join(dir, "words.jar"), nil
}

// A Gate is the path of a file, on the NodeManager's machine, that tasks wait for.
type Gate string

// What a task does once its gate opens.
const (
	Proceed = ""
	Fail    = "fail"
	// Poison adds a word to the output, which shows if it is ever published.
	Poison = "ZOMBIE"
)

// Reached returns nil once a task on YARN has come to the gate.
func (g Gate) Reached() error {
	_, err := os.Stat(string(g) + ".reached")
	return err
}

// Arrivals counts the tasks on YARN that have come to the gate.
func (g Gate) Arrivals() int {
	marks, _ := os.ReadFile(string(g) + ".reached") // With no file, there were none.
	return len(marks)
}

// Open lets tasks through, with an order.
func (g Gate) Open(order string) error {
	if err := os.WriteFile(string(g)+".new", []byte(order), 0o644); err != nil {
		return err
	}
	return os.Rename(string(g)+".new", string(g))
}
