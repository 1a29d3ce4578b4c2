package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings/settingstest"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

const (
	inputClass  = "mapreduce.job.inputformat.class"
	outputClass = "mapreduce.job.outputformat.class"
	cacheLimit  = 100
)

// tree holds the contents of files by name.
type tree map[string]string

// newConf takes names and values in turn.
func newConf(properties ...string) *conf.Conf {
	c := conf.New()
	for i := 0; i < len(properties); i += 2 {
		c.Set(properties[i], properties[i+1])
	}
	return c
}

// plan writes files into a new working folder and splits "in".
func plan(t *testing.T, files tree, properties ...string) (Input, []Split, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	c := newConf(append([]string{conf.InputPaths, "in"}, properties...)...)
	fs, err := router.Open(settingstest.Read(t, c))
	if err != nil {
		t.Fatal(err)
	}
	input, err := NewInput(fs, c, Options{MaxRecord: 1000, BufferSize: 256, CacheLimit: cacheLimit, DecodeAhead: true})
	if err != nil {
		return nil, nil, err
	}
	splits, err := input.Splits(t.Context())
	return input, splits, err
}

// readJob returns each split's records, as "key=value" or "offset:line".
func readJob(t *testing.T, files tree, properties ...string) (tasks [][]string, err error) {
	t.Helper()
	input, splits, err := plan(t, files, properties...)
	for _, split := range splits {
		if err != nil {
			break
		}
		var r Reader
		if r, err = input.Open(t.Context(), split); err == nil {
			var records []string
			records, err = drain(r)
			tasks = append(tasks, records)
			if r.Consumed() < 0 || r.Consumed() > split.Length() {
				t.Errorf("consumed %d of %d", r.Consumed(), split.Length())
			}
		}
	}
	return tasks, err
}

func drain(r Reader) (records []string, err error) {
	for {
		switch key, value, err := r.Next(); {
		case errors.Is(err, io.EOF):
			return records, r.Close()
		case err != nil:
			return records, errors.Join(err, r.Close())
		case key == nil:
			records = append(records, fmt.Sprintf("%d:%s", r.Offset(), value))
		default:
			records = append(records, fmt.Sprintf("%s=%s", key, value))
		}
	}
}

// writePart returns the name and bytes of a reduce task's part. It takes keys and values in turn.
func writePart(c *conf.Conf, fields ...[]byte) (name, data string, err error) {
	output, err := NewOutput(c)
	if err != nil {
		return "", "", err
	}
	var part bytes.Buffer
	w := output.NewWriter(&part, 2)
	for i := 0; i < len(fields); i += 2 {
		err = errors.Join(err, w.Write(fields[i], fields[i+1]))
	}
	err = errors.Join(err, w.Close(), w.Close())
	return output.PartName(false, 7), part.String(), err
}

func wantFailure(t *testing.T, err error, reason failure.Reason, words ...string) {
	t.Helper()
	if err == nil || failure.ReasonOf(err) != reason {
		t.Fatalf("got %s (%v), want %s", failure.ReasonOf(err), err, reason)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q does not say %q", err, word)
		}
	}
}
