package jvm

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A peer is the runner's end of a channel.
type peer struct {
	t      *testing.T
	in     *json.Decoder
	out    *io.PipeWriter
	served chan struct{}
}

func connect(t *testing.T, handlers map[string]handler) (*channel, *peer) {
	fromUs, toPeer := io.Pipe()
	fromPeer, toUs := io.Pipe()
	c, p := newChannel(toPeer, handlers), &peer{t, json.NewDecoder(fromUs), toUs, make(chan struct{})}
	go func() {
		defer close(p.served)
		c.serve(context.Background(), fromPeer)
	}()
	t.Cleanup(func() {
		fromUs.Close()
		toUs.Close()
		<-p.served
	})
	return c, p
}

func (p *peer) receive() (m message) {
	p.t.Helper()
	if err := p.in.Decode(&m); err != nil {
		p.t.Fatal(err)
	}
	return m
}

func (p *peer) send(m message) {
	p.t.Helper()
	if err := json.NewEncoder(p.out).Encode(m); err != nil {
		p.t.Fatal(err)
	}
}

func callInBackground(ctx context.Context, c *channel, reply any) chan error {
	result := make(chan error, 1)
	go func() { result <- c.call(ctx, "method", nil, reply, 0) }()
	return result
}

func TestRepliesFindTheirCalls(t *testing.T) {
	c, java := connect(t, nil)
	var text string
	first := callInBackground(t.Context(), c, &text)
	firstCall := java.receive()
	second := callInBackground(t.Context(), c, nil)
	java.send(message{Reply: java.receive().Call, Error: &cause{Reason: failure.Forbidden, Message: "no", NotExist: true}})
	if err := <-second; failure.ReasonOf(err) != failure.Forbidden || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the second call returned %v", err)
	}
	java.send(message{Reply: firstCall.Call, Body: json.RawMessage(`"yes"`)})
	if err := <-first; err != nil || text != "yes" {
		t.Errorf("the first call returned %q, %v", text, err)
	}
}

func TestCancelledCallInterruptsItsHandler(t *testing.T) {
	c, java := connect(t, nil)
	ctx, cancel := context.WithCancel(t.Context())
	result := callInBackground(ctx, c, nil)
	call := java.receive()
	cancel()
	if m := java.receive(); m.Cancel != call.Call || !errors.Is(<-result, context.Canceled) {
		t.Errorf("call %d was followed by %+v", call.Call, m)
	}
	// Its late reply must not block the channel.
	java.send(message{Reply: call.Call})
	java.send(message{Call: 1, Method: "unknown"})
	if m := java.receive(); m.Reply != 1 || m.Error == nil {
		t.Errorf("an unknown call got %+v", m)
	}
}

func TestDeathOfTheJVMEndsCallsAndHandlers(t *testing.T) {
	var seen error
	c, java := connect(t, map[string]handler{"wait": obey(func(ctx context.Context, _ struct{}) error {
		<-ctx.Done()
		seen = context.Cause(ctx)
		return nil
	})})
	java.send(message{Call: 1, Method: "wait"})
	result := callInBackground(t.Context(), c, nil)
	java.receive()
	java.out.Close()
	java.receive()
	<-java.served
	if err := <-result; !errors.Is(err, errJVMGone) || !errors.Is(seen, errJVMGone) {
		t.Errorf("the call saw %v and the handler %v", err, seen)
	}
}
