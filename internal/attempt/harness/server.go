package harness

import (
	"net"
	"net/http"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

// maxProgressBytes bounds the small form of the report, which the operator polls.
const maxProgressBytes = 32 << 10

// serve offers the live report at address, if there is one, until stop.
func (h *harness) serve(address string) (stop func()) {
	if address == "" {
		return func() {}
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		h.Note("Progress is not served: %v", err)
		return func() {}
	}
	h.Log.Info("Serving progress", "address", listener.Addr())
	mux := http.NewServeMux()
	// The memory belongs to the job, so each route serves one request at a time.
	route := func(pattern, contentType string, write func(http.ResponseWriter, report.Report)) {
		turn := make(chan struct{}, 1)
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			h.hear(r)
			select {
			case turn <- struct{}{}:
				defer func() { <-turn }()
				w.Header().Set("Content-Type", contentType)
				w.Header().Set("X-Content-Type-Options", "nosniff")
				w.Header().Set("Cache-Control", "no-store")
				write(w, h.snapshot())
			case <-r.Context().Done():
			}
		})
	}
	// A write fails only when the reader has gone.
	route("GET /{$}", "text/html; charset=utf-8", func(w http.ResponseWriter, r report.Report) { _ = render.Page(w, r, time.Now()) })
	route("GET /report.json", "application/json", func(w http.ResponseWriter, r report.Report) { _, _ = w.Write(report.Encode(r)) })
	route("GET /progress", "application/json", func(w http.ResponseWriter, r report.Report) { _, _ = w.Write(report.Compact(r, maxProgressBytes)) })
	server := &http.Server{Handler: mux, ReadTimeout: 10 * time.Second, WriteTimeout: 30 * time.Second, MaxHeaderBytes: 16 << 10}
	go func() { _ = server.Serve(listener) }()
	return func() { _ = server.Close() }
}
