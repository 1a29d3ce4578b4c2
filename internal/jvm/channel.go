package jvm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// errJVMGone ends calls, and the contexts of handlers, when the channel closes.
var errJVMGone = errors.New("the JVM has exited")

// A message is one line of JSON on the channel. Either side may make calls, any
// number at once, and each call gets one reply. Exactly one of Call, Reply and
// Cancel is set, to a number that the caller chose.
type message struct {
	Call   int64           `json:"call,omitempty"`
	Reply  int64           `json:"reply,omitempty"`
	Cancel int64           `json:"cancel,omitempty"`
	Method string          `json:"method,omitempty"`
	Body   json.RawMessage `json:"body,omitempty"`
	Error  *cause          `json:"error,omitempty"`
}

// A cause is an error as it crosses the channel.
type cause struct {
	Reason   failure.Reason `json:"reason"`
	Message  string         `json:"message"`
	NotExist bool           `json:"notExist,omitempty"`
}

func (c cause) Error() string        { return c.Message }
func (c cause) Is(target error) bool { return c.NotExist && target == fs.ErrNotExist }
func (c cause) err() error           { return failure.Default(c.Reason, c) }

type handler func(ctx context.Context, body json.RawMessage) (any, error)

// answer makes a handler of a function that has a result.
func answer[In, Out any](f func(context.Context, In) (Out, error)) handler {
	return func(ctx context.Context, body json.RawMessage) (any, error) {
		var in In
		if err := decode(body, &in); err != nil {
			return nil, err
		}
		return f(ctx, in)
	}
}

// obey makes a handler of a function that has none.
func obey[In any](f func(context.Context, In) error) handler {
	return answer(func(ctx context.Context, in In) (any, error) { return nil, f(ctx, in) })
}

func decode(body json.RawMessage, into any) error {
	if len(body) == 0 || into == nil {
		return nil
	}
	return json.Unmarshal(body, into)
}

// A channel carries calls between this process and the runner's Channel class.
type channel struct {
	handlers map[string]handler
	closed   chan struct{}

	sending sync.Mutex
	out     *json.Encoder

	mu        sync.Mutex
	lastCall  int64
	awaited   map[int64]chan message
	answering map[int64]chan struct{}
}

func newChannel(out io.Writer, handlers map[string]handler) *channel {
	return &channel{
		handlers: handlers, closed: make(chan struct{}), out: json.NewEncoder(out),
		awaited: map[int64]chan message{}, answering: map[int64]chan struct{}{},
	}
}

// serve reads until the other side goes, and returns when every handler has.
func (c *channel) serve(ctx context.Context, in io.Reader) {
	var handlers sync.WaitGroup
	defer handlers.Wait()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(errJVMGone)
	defer close(c.closed)
	for messages := json.NewDecoder(in); ; {
		var m message
		if messages.Decode(&m) != nil {
			return
		}
		c.mu.Lock()
		if m.Call != 0 {
			done := make(chan struct{})
			c.answering[m.Call] = done
			handlers.Go(func() {
				defer close(done)
				c.answer(ctx, m)
			})
		} else if reply, ok := c.awaited[m.Reply]; ok {
			delete(c.awaited, m.Reply)
			reply <- m
		}
		c.mu.Unlock()
	}
}

func (c *channel) answer(ctx context.Context, call message) {
	reply := message{Reply: call.Call}
	result, err := any(nil), fmt.Errorf("no such call: %s", call.Method)
	if handle, ok := c.handlers[call.Method]; ok {
		result, err = handle(ctx, call.Body)
	}
	if err == nil {
		reply.Body, err = json.Marshal(result)
	}
	if err != nil {
		reply.Error = &cause{Reason: failure.ReasonOf(err), Message: err.Error()}
	}
	c.send(reply)
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.answering, call.Call)
}

// awaitAnswers waits for the handlers that are running now.
func (c *channel) awaitAnswers(limit time.Duration) {
	c.mu.Lock()
	var running []chan struct{}
	for _, done := range c.answering {
		running = append(running, done)
	}
	c.mu.Unlock()
	timeout := time.After(limit)
	for _, done := range running {
		select {
		case <-done:
		case <-timeout:
			return
		}
	}
}

// send ignores errors: a write fails only when the JVM has gone, which serve sees.
func (c *channel) send(m message) {
	c.sending.Lock()
	defer c.sending.Unlock()
	_ = c.out.Encode(m)
}

// call makes a call. When ctx ends it interrupts the handler's thread, and waits
// at most linger for it to stop.
func (c *channel) call(ctx context.Context, method string, request, reply any, linger time.Duration) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	replies := make(chan message, 1)
	c.mu.Lock()
	c.lastCall++
	id := c.lastCall
	c.awaited[id] = replies
	c.mu.Unlock()
	c.send(message{Call: id, Method: method, Body: body})

	select {
	case m := <-replies:
		if m.Error != nil {
			return m.Error.err()
		}
		return decode(m.Body, reply)
	case <-c.closed:
		return errJVMGone
	case <-ctx.Done():
	}
	c.send(message{Cancel: id})
	select {
	case <-replies:
	case <-c.closed:
	case <-time.After(linger):
	}
	return context.Cause(ctx)
}
