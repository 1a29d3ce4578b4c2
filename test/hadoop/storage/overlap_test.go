//go:build hadoop

package storage

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// meet holds a request back until the one after it has come, which a client that takes turns would never send.
func meet(t *testing.T, second <-chan struct{}) {
	select {
	case <-second:
	case <-time.After(30 * time.Second):
		t.Error("a request was alone")
	}
}

func TestOneTaskHasSeveralRequestsUnderWay(t *testing.T) {
	store, dir := open(t, bucket(t).Site)
	input := numberedLines(20 << 20)
	storetest.Write(t, store, dir, map[string]string{"in": input})
	var met atomic.Int64
	secondRange, secondPiece := make(chan struct{}), make(chan struct{})
	site := through(t, func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		switch piece := r.URL.Query().Get("partNumber"); {
		case r.Header.Get("Range") == "bytes=0-8388607":
			meet(t, secondRange)
			met.Add(1)
		case strings.HasPrefix(r.Header.Get("Range"), "bytes=8388608-"):
			close(secondRange)
		case piece == "1" && strings.HasSuffix(r.URL.Path, "part-00000"):
			meet(t, secondPiece)
			met.Add(1)
		case piece == "2":
			close(secondPiece)
		}
		pass.ServeHTTP(w, r)
	})
	lifeboat.Succeed(t, command(t, site, "streaming", "--memory", "2Gi", "-D", "mapreduce.local.map.tasks.maximum=1",
		"-input", dir.Join("in").String(), "-output", dir.Join("out").String(), "-mapper", "cat", "-numReduceTasks", "0"))
	if met.Load() != 2 {
		t.Errorf("%d requests waited for another, want a read and a write", met.Load())
	}
	if storetest.Tree(t, store, dir.Join("out"))["part-00000"] != input {
		t.Error("the output differs from the input")
	}
}

func TestReadingAheadGivesTheObjectsBytesAfterAnySeek(t *testing.T) {
	direct, dir := open(t, bucket(t).Site)
	content := numberedLines(40 << 20)
	storetest.Write(t, direct, dir, map[string]string{"file": content})
	var spoilt atomic.Int64
	store, _ := open(t, through(t, flaky(&spoilt)))
	info, err := store.Stat(t.Context(), dir.Join("file"))
	must(t, err)

	random := rand.New(rand.NewPCG(8, 8))
	for range 8 {
		from := random.Int64N(info.Size / 2)
		info.Ahead = storage.ReadAhead{From: from, To: min(info.Size, from+16<<20+random.Int64N(info.Size/2)), Memory: (16 + random.IntN(24)) << 20}
		r, err := store.Open(t.Context(), info)
		must(t, err)
		for _, at := range []int64{0, from, random.Int64N(info.Size), info.Ahead.To - 10, max(0, from-10), info.Size} {
			_, err := r.Seek(at, io.SeekStart)
			must(t, err)
			length := 1 + random.Int64N(9<<20)
			got, err := io.ReadAll(io.LimitReader(r, length))
			must(t, err)
			if string(got) != content[at:min(info.Size, at+length)] {
				t.Fatalf("%+v: the %d bytes at %d differ", info.Ahead, length, at)
			}
		}
		must(t, r.Close())
	}
	if spoilt.Load() < 3 {
		t.Errorf("only %d requests were spoilt", spoilt.Load())
	}
}

func TestObjectReplacedBetweenRangesIsNoticed(t *testing.T) {
	store, dir := open(t, bucket(t).Site)
	path, content := dir.Join("file"), bytes.Repeat([]byte("old"), 9<<20)
	must(t, store.Bucket(dir).PutNew(t.Context(), path, content))
	info, err := store.Stat(t.Context(), path)
	must(t, err)
	info.Ahead = storage.ReadAhead{To: info.Size, Memory: 16 << 20}
	r, err := store.Open(t.Context(), info)
	must(t, err)
	defer r.Close()
	_, err = r.Read(make([]byte, 3))
	must(t, err)

	must(t, store.Bucket(dir).Remove(t.Context(), path))
	must(t, store.Bucket(dir).PutNew(t.Context(), path, bytes.ToUpper(content)))
	got, err := io.ReadAll(r)
	if !bytes.HasPrefix(content, got) {
		t.Error("it read some of the new object")
	}
	if err == nil {
		t.Fatal("it read all of an object that is gone")
	}
	wantReason(t, err, failure.InputChanged)
}

func TestOneRefusedPieceFailsTheWholeUpload(t *testing.T) {
	for _, refused := range []string{"1", "3"} {
		store, dir := open(t, through(t, func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
			if r.URL.Query().Get("partNumber") != refused {
				pass.ServeHTTP(w, r)
				return
			}
			_, _ = io.Copy(io.Discard, r.Body)
			http.Error(w, "<Error><Code>AccessDenied</Code></Error>", http.StatusForbidden)
		}))
		upload, err := store.Bucket(dir).StartUpload(t.Context(), dir.Join("file"), 32<<20)
		must(t, err)
		if _, err = upload.Write(make([]byte, 20<<20)); err == nil {
			_, err = upload.Finish()
		}
		wantReason(t, err, failure.Forbidden)
		upload.Abandon()
		wantNoOpenUploads(t, dir)
		if _, err := store.Stat(t.Context(), dir.Join("file")); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("with piece %s refused, the object's Stat gave %v", refused, err)
		}
	}
}

func TestAWriterDoesNotWaitForEachFewPackets(t *testing.T) {
	var connections atomic.Int64
	site := relayDataNodes(t, func(client, server net.Conn) {
		connections.Add(1)
		sent := make(chan struct{})
		requests := io.MultiReader(io.LimitReader(client, 4<<20), pause(func() { close(sent) }), client)
		// The request's answer and a few acknowledgements pass at once.
		answers := io.MultiReader(io.LimitReader(server, 50), pause(func() { meet(t, sent) }), server)
		servers.Join(client, server, requests, answers)
	})
	store, dir := open(t, site.With(servers.Site{"dfs.blocksize": "8m"}))
	content := numberedLines(14 << 20)
	storetest.Write(t, store, dir, map[string]string{"file": content})
	if connections.Load() != 2 {
		t.Errorf("two blocks took %d connections", connections.Load())
	}
	if check(t)(cluster(t).Shell("-cat", dir.Join("file").Name)) != content {
		t.Error("Hadoop reads other bytes than were written")
	}
}

// A pause is an empty reader that first makes a call.
type pause func()

func (p pause) Read([]byte) (int, error) {
	p()
	return 0, io.EOF
}

func TestOpenFilesDoNotQueueForOneConnection(t *testing.T) {
	h := cluster(t)
	direct, dir := open(t, h.Site)
	storetest.Write(t, direct, dir, map[string]string{"file": "text"})
	var connections [2]atomic.Int64
	site := servers.Site{}
	for i := range connections {
		name := fmt.Sprintf("dfs.namenode.rpc-address.%s.nn%d", servers.NameService, i)
		site[name] = group.Address()
		listener, err := servers.Relay(site[name], h.Site[name], func(client, server net.Conn) {
			connections[i].Add(1)
			servers.Join(client, server, client, server)
		})
		must(t, err)
		defer listener.Close()
	}
	store, _ := open(t, h.Site.With(site))
	info, err := store.Stat(t.Context(), dir.Join("file"))
	must(t, err)
	for _, step := range []struct{ atOnce, want int64 }{{1, 1}, {1, 1}, {3, 3}, {2, 3}, {20, 8}} {
		var files []io.Closer
		for range step.atOnce {
			file, err := store.Open(t.Context(), info)
			must(t, err)
			files = append(files, file)
		}
		for _, file := range files {
			must(t, file.Close())
		}
		if got := max(connections[0].Load(), connections[1].Load()); got != step.want {
			t.Errorf("after %d files at once there are %d connections, want %d", step.atOnce, got, step.want)
		}
	}
}
