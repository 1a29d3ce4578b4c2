//go:build hadoop

package storage

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"golang.org/x/sync/errgroup"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit/committest"
	"github.com/lifeboat-mr/lifeboat/internal/storage/faulty"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

var bucket = shared(func() (*servers.S3, error) {
	server, err := group.StartS3()
	if err == nil {
		server.Site["fs.defaultFS"] = "s3a://" + servers.Bucket
	}
	return server, err
})

// through returns the settings that lead to the bucket by way of a proxy.
// meddle may call pass to get the real answer.
func through(t *testing.T, meddle func(w http.ResponseWriter, r *http.Request, pass http.Handler)) servers.Site {
	target, err := url.Parse(bucket(t).Endpoint)
	must(t, err)
	pass := &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Host = r.In.Host // It is signed.
		},
		Transport:    &http.Transport{DisableCompression: true},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { meddle(w, r, pass) }))
	t.Cleanup(proxy.Close)
	return bucket(t).Site.With(servers.Site{"fs.s3a.endpoint": proxy.URL})
}

// wantNoOpenUploads asks with AWS's own client.
func wantNoOpenUploads(t *testing.T, dir storage.Path) {
	t.Helper()
	open, err := bucket(t).Client.ListMultipartUploads(t.Context(), &s3.ListMultipartUploadsInput{Bucket: aws.String(servers.Bucket)})
	must(t, err)
	for _, upload := range open.Uploads {
		if strings.HasPrefix(*upload.Key, dir.Name[1:]+"/") {
			t.Errorf("the upload of %s is still open", *upload.Key)
		}
	}
}

func TestS3StoreContract(t *testing.T) {
	fs, dir := open(t, bucket(t).Site)
	storetest.Contract(t, fs, dir)
}

func TestS3CommitContract(t *testing.T) {
	fs, dir := open(t, bucket(t).Site)
	// Crashes have a test of their own, with real kills.
	committest.Contract(t, fs, dir, faulty.LostReply)
}

// flaky spoils one request in ten, in each of the ways that a network can.
func flaky(spoilt *atomic.Int64) func(http.ResponseWriter, *http.Request, http.Handler) {
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(5, 5))
	return func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		mu.Lock()
		way := random.IntN(40)
		mu.Unlock()
		if way >= 4 {
			pass.ServeHTTP(w, r)
			return
		}
		spoilt.Add(1)
		answer := httptest.NewRecorder()
		switch way {
		case 0:
			http.Error(w, "<Error><Code>SlowDown</Code></Error>", http.StatusServiceUnavailable)
			return
		case 1: // The request is lost.
		case 2: // The answer is lost.
			pass.ServeHTTP(answer, r)
		case 3: // The answer is cut off.
			pass.ServeHTTP(answer, r)
			maps.Copy(w.Header(), answer.Header())
			w.WriteHeader(answer.Code)
			_, _ = w.Write(answer.Body.Bytes()[:answer.Body.Len()/2])
			w.(http.Flusher).Flush()
		}
		panic(http.ErrAbortHandler)
	}
}

func TestJobOverManyObjectsAndABadNetwork(t *testing.T) {
	server := bucket(t)
	store, dir := open(t, server.Site)
	inputs := map[string]string{"large": numberedLines(20 << 20)}
	for n := range 1100 {
		inputs[fmt.Sprintf("small-%04d", n)] = fmt.Sprintf("object\t%d\n", n)
	}
	var uploads errgroup.Group
	uploads.SetLimit(8)
	for name, content := range inputs {
		uploads.Go(func() error { return store.Bucket(dir).PutNew(t.Context(), dir.Join("in", name), []byte(content)) })
	}
	must(t, uploads.Wait())

	var spoilt atomic.Int64
	for name, site := range map[string]servers.Site{"direct": server.Site, "flaky": through(t, flaky(&spoilt))} {
		out := dir.Join(name, "out")
		lifeboat.Succeed(t, command(t, site, "streaming", "-D", "fs.s3a.block.size=4m", "-D", "mapreduce.map.maxattempts=1",
			"-D", "mapreduce.reduce.maxattempts=1", "-input", "s3://"+servers.Bucket+dir.Join("in").Name, "-output", out.String(),
			"-mapper", "cat", "-reducer", "cat", "-numReduceTasks", "2"))
		got := storetest.Tree(t, store, out)
		if _, marked := got["_SUCCESS"]; !marked || len(got) != 4 || !slices.Equal(sortedLines(got), sortedLines(inputs)) {
			t.Errorf("%s: the output's lines differ from the input's, in %q", name, slices.Sorted(maps.Keys(got)))
		}
		wantNoOpenUploads(t, out)
	}
	if spoilt.Load() < 50 {
		t.Errorf("only %d requests were spoilt", spoilt.Load())
	}
}

func TestKillAtEachWriteToTheBucket(t *testing.T) {
	store, dir := open(t, bucket(t).Site)
	storetest.Write(t, store, dir, map[string]string{"in": "a\t1\nb\t2\nc\t3\n"})
	var victim atomic.Pointer[exec.Cmd]
	var countdown atomic.Int64
	site := through(t, func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if r.Method == http.MethodGet || r.Method == http.MethodHead || countdown.Add(-1) != 0 {
			pass.ServeHTTP(w, r)
			return
		}
		pass.ServeHTTP(httptest.NewRecorder(), r)
		eventually(t, "the job's process", func() bool { return victim.Load() != nil })
		_ = victim.Load().Process.Kill() // If it has ended, so has the sweep.
		panic(http.ErrAbortHandler)
	})

	for step := int64(1); ; step++ {
		j := committest.Job{FS: store, Output: dir.Join(fmt.Sprint(step), "out")}
		// Each attempt signs its lines, so that a mixture would show.
		attempt := func(site servers.Site, name string) *exec.Cmd {
			return command(t, site, "streaming", "--run-id", "run", "-input", dir.Join("in").String(), "-output", j.Output.String(),
				"-numReduceTasks", "2", "-mapper", "cat", "-reducer", "sed s/$/"+name+"/")
		}
		whole := func(name string) map[string]string {
			return map[string]string{
				"part-00000": "a\t1" + name + "\nc\t3" + name + "\n", "part-00001": "b\t2" + name + "\n", "_SUCCESS": "", "_lifeboat.v1.run": "",
			}
		}
		victim.Store(nil)
		countdown.Store(step)
		first := attempt(site, "first")
		job := start(t, first)
		victim.Store(first)
		if <-job.done; countdown.Load() > 0 {
			job.succeed()
			j.WantOnly(t, whole("first"))
			if step < 12 {
				t.Errorf("the job wrote only %d times", step-1)
			}
			return
		}
		left := storetest.Tree(t, store, j.Output)
		if _, marked := left["_SUCCESS"]; marked && !maps.Equal(left, whole("first")) {
			t.Errorf("step %d: _SUCCESS marks %q", step, left)
		}
		lifeboat.Succeed(t, attempt(bucket(t).Site, "second"))
		if len(left) > 0 {
			j.WantOnly(t, whole("first"))
		}
		j.WantOnly(t, whole("first"), whole("second"))
		wantNoOpenUploads(t, j.Output)
	}
}

func TestStoreWithoutConditionalWritesIsNamed(t *testing.T) {
	for name, meddle := range map[string]func(http.ResponseWriter, *http.Request, http.Handler){
		"ignores": func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
			answer := httptest.NewRecorder()
			if pass.ServeHTTP(answer, r); answer.Code != http.StatusPreconditionFailed {
				maps.Copy(w.Header(), answer.Header())
				w.WriteHeader(answer.Code)
				_, _ = answer.Body.WriteTo(w)
			}
		},
		"rejects": func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
			if r.Header.Get("If-None-Match") != "" {
				http.Error(w, "<Error><Code>NotImplemented</Code></Error>", http.StatusNotImplemented)
				return
			}
			pass.ServeHTTP(w, r)
		},
	} {
		store, dir := open(t, through(t, meddle))
		j := committest.Job{FS: store, Output: dir.Join(name, "out"), Run: "run"}
		if err := j.Do(t); failure.ReasonOf(err) != failure.Unsupported || !strings.Contains(err.Error(), "conditional writes") {
			t.Errorf("a store that %s them: %v", name, err)
		}
		j.WantOnly(t, nil)
	}
}

func TestObjectReplacedInMidReadIsNoticed(t *testing.T) {
	direct, dir := open(t, bucket(t).Site)
	storetest.Write(t, direct, dir, map[string]string{"file": strings.Repeat("old", 1000)})
	store, _ := open(t, through(t, func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if !strings.HasPrefix(r.Header.Get("Range"), "bytes=0-") {
			pass.ServeHTTP(w, r)
			return
		}
		answer := httptest.NewRecorder()
		pass.ServeHTTP(answer, r)
		if _, err := bucket(t).Client.PutObject(r.Context(), &s3.PutObjectInput{
			Bucket: aws.String(servers.Bucket), Key: aws.String(dir.Name[1:] + "/file"), Body: bytes.NewReader(bytes.Repeat([]byte("new"), 1000)),
		}); err != nil {
			t.Error(err)
		}
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = w.Write(answer.Body.Bytes()[:300])
	}))
	info, err := store.Stat(t.Context(), dir.Join("file"))
	must(t, err)
	r, err := store.Open(t.Context(), info)
	must(t, err)
	defer r.Close()
	got, err := io.ReadAll(r)
	wantReason(t, err, failure.InputChanged)
	if string(got) != strings.Repeat("old", 100) {
		t.Errorf("read %q", got)
	}
}

func TestFrozenStoreIsAnOutage(t *testing.T) {
	server := bucket(t)
	must(t, server.Freeze())
	defer func() { must(t, server.Thaw()) }()
	store, dir := open(t, server.Site.With(servers.Site{"fs.s3a.connection.timeout": "300ms", "lifeboat.storage.wait": "1s"}))
	_, err := store.List(t.Context(), dir)
	wantReason(t, err, failure.StoreUnavailable)
}

func TestBucketIsFollowedToItsRegion(t *testing.T) {
	store, dir := open(t, through(t, func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if !strings.Contains(r.Header.Get("Authorization"), "/eu-west-1/") {
			w.Header().Set("X-Amz-Bucket-Region", "eu-west-1")
			w.WriteHeader(http.StatusMovedPermanently)
			return
		}
		pass.ServeHTTP(w, r)
	}))
	must(t, committest.Job{FS: store, Output: dir.Join("out"), Run: "run"}.Do(t))
}
