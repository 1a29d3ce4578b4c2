package hdfs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"sync"

	"google.golang.org/protobuf/encoding/protodelim"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/emptypb"
)

// window is how many packets Hadoop's own client has under way.
const window = 80

// From Hadoop's data transfer protocol and its datatransfer.proto.
const (
	writeBlockOp = "\x00\x1c\x50"
	// packetLengths come before a packet's header: four bytes for the data, and two for the header.
	packetLengths = 6
	heartbeat     = -1

	packetNumberField, packetIsLastField = 2, 3
	ackNumberField, ackStatusField       = 1, 2
)

// A windowConn lets a block's writer have a full window under way. The client waits for an acknowledgement
// after six packets, which is 19 MB/s over a round trip of 20 ms, so this gives it those ahead of time.
//
// That risks nothing, since a sink sends the whole block again after any failure. The last packet, which
// finishes the block, is acknowledged only once the DataNodes have acknowledged it and all before it.
// A connection that reads, or that is signed or encrypted, passes through untouched.
type windowConn struct {
	dataConn
	// writesBlock is set before the client starts the goroutine that reads acknowledgements.
	writesBlock bool
	// unsent gathers full packets, so that a DataNode is woken once for several. They are far fewer than a
	// window, and go out with the next short one, such as a heartbeat or the block's last.
	unsent []byte

	// reply is what the client has yet to read of one message.
	reply            bytes.Reader
	isOpen           bool
	given, confirmed int64

	// wrote guards the numbers of the latest packet and of the block's last, or 0.
	wrote        *sync.Cond
	latest, last int64
}

func newWindowConn(conn dataConn) *windowConn {
	return &windowConn{dataConn: conn, wrote: sync.NewCond(new(sync.Mutex))}
}

// Write gets one whole request or packet at a time.
func (c *windowConn) Write(p []byte) (int, error) {
	if !c.writesBlock {
		if request, found := bytes.CutPrefix(p, []byte(writeBlockOp)); found {
			_, n := protowire.ConsumeBytes(request)
			c.writesBlock = n == len(request)
		}
		return c.dataConn.Write(p)
	}
	c.notePacket(p[packetLengths:][:binary.BigEndian.Uint16(p[packetLengths-2:])])
	if c.unsent = append(c.unsent, p...); len(p) < packetSize || len(c.unsent) >= pieceSize {
		if _, err := c.dataConn.Write(c.unsent); err != nil {
			return 0, err
		}
		c.unsent = c.unsent[:0]
	}
	return len(p), nil
}

func (c *windowConn) notePacket(header []byte) {
	c.wrote.L.Lock()
	defer c.wrote.L.Unlock()
	defer c.wrote.Signal()
	c.latest = max(c.latest, int64(binary.LittleEndian.Uint64(field(header, packetNumberField))))
	if field(header, packetIsLastField)[0] != 0 {
		c.last = c.latest
	}
}

func (c *windowConn) Read(p []byte) (int, error) {
	if !c.writesBlock {
		return c.dataConn.Read(p)
	}
	if c.reply.Len() == 0 {
		next := c.acknowledge
		if !c.isOpen {
			// The first message answers the request.
			next, c.isOpen = c.receive, true
		}
		message, err := next()
		if err != nil {
			return 0, err
		}
		c.reply.Reset(protowire.AppendBytes(nil, message))
	}
	return c.reply.Read(p)
}

func (c *windowConn) acknowledge() ([]byte, error) {
	c.given++
	needed := c.given - window
	if c.isLast(c.given) {
		needed = c.given
	}
	for c.confirmed < needed {
		if err := c.confirmNext(); err != nil {
			return nil, err
		}
	}
	return protowire.AppendVarint(protowire.AppendTag(nil, ackNumberField, protowire.VarintType), protowire.EncodeZigZag(c.given)), nil
}

// isLast waits for the packet, since the client may ask about one just before it writes it.
func (c *windowConn) isLast(packet int64) bool {
	c.wrote.L.Lock()
	defer c.wrote.L.Unlock()
	for c.latest < packet {
		c.wrote.Wait()
	}
	return packet == c.last
}

func (c *windowConn) confirmNext() error {
	ack, err := c.receive()
	if err != nil {
		return err
	}
	for number, status := range fields(ack) {
		if number == ackStatusField && status[0] != 0 {
			return fmt.Errorf("a DataNode answered packet %d with the status %d", c.confirmed+1, status[0])
		}
	}
	switch number, _ := protowire.ConsumeVarint(field(ack, ackNumberField)); protowire.DecodeZigZag(number) {
	case heartbeat:
	case c.confirmed + 1:
		c.confirmed++
	default:
		return fmt.Errorf("a DataNode did not acknowledge packet %d", c.confirmed+1)
	}
	return nil
}

func (c *windowConn) receive() ([]byte, error) {
	var message emptypb.Empty
	err := protodelim.UnmarshalFrom(c.buffered, &message)
	return message.ProtoReflect().GetUnknown(), err
}
