package hdfs

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"net"
	"slices"
	"testing"

	"google.golang.org/protobuf/encoding/protodelim"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/emptypb"
)

// A deafConn takes all that is written to it.
type deafConn struct{ net.Conn }

func (deafConn) Write(p []byte) (int, error) { return len(p), nil }

func packet(number int64, isLast bool) []byte {
	header := protowire.AppendFixed64(protowire.AppendTag(nil, packetNumberField, protowire.Fixed64Type), uint64(number))
	header = protowire.AppendVarint(protowire.AppendTag(header, packetIsLastField, protowire.VarintType), protowire.EncodeBool(isLast))
	return append(binary.BigEndian.AppendUint16(make([]byte, 4), uint16(len(header))), header...)
}

func ack(number int64, statuses ...uint64) []byte {
	message := protowire.AppendVarint(protowire.AppendTag(nil, ackNumberField, protowire.VarintType), protowire.EncodeZigZag(number))
	for _, status := range statuses {
		message = protowire.AppendVarint(protowire.AppendTag(message, ackStatusField, protowire.VarintType), status)
	}
	return protowire.AppendBytes(nil, message)
}

func acks(from, to int64) (all []byte) {
	for ; from <= to; from++ {
		all = append(all, ack(from, 0, 0)...)
	}
	return all
}

func TestOnlyTheDataNodesCanFinishABlock(t *testing.T) {
	for name, c := range map[string]struct {
		packets int64
		answers []byte
		want    int64
	}{
		"all acknowledged":       {200, acks(1, 200), 200},
		"a heartbeat among them": {5, slices.Concat(acks(1, 2), ack(heartbeat, 0, 0), acks(3, 5)), 5},
		"silence":                {200, nil, window},
		"silence after some":     {200, acks(1, 30), 30 + window},
		"all but the last":       {200, acks(1, 199), 199},
		"half of the last":       {5, slices.Concat(acks(1, 4), ack(5, 0, 0)[:3]), 4},
		"one left out":           {5, slices.Concat(acks(1, 2), acks(4, 6)), 4},
		"a later DataNode fails": {5, slices.Concat(acks(1, 1), ack(2, 0, 1), acks(3, 5)), 4},
		"the last is refused":    {5, slices.Concat(acks(1, 4), ack(5, 2)), 4},
	} {
		const opened = "\x02\x08\x00"
		conn := newWindowConn(dataConn{deafConn{}, bufio.NewReader(bytes.NewReader(append([]byte(opened), c.answers...))), &line{}})
		_, _ = conn.Write(protowire.AppendString([]byte(writeBlockOp), "request"))
		for number := int64(1); number <= c.packets; number++ {
			_, _ = conn.Write(packet(number, number == c.packets))
			_, _ = conn.Write(packet(heartbeat, false))
		}
		replies, message := bufio.NewReader(conn), &emptypb.Empty{}
		if err := protodelim.UnmarshalFrom(replies, message); err != nil || string(message.ProtoReflect().GetUnknown()) != opened[1:] {
			t.Fatalf("%s: the request's answer is %v: %v", name, message, err)
		}
		var got int64
		for got < c.packets && protodelim.UnmarshalFrom(replies, message) == nil {
			if got++; !bytes.Equal(message.ProtoReflect().GetUnknown(), ack(got)[1:]) {
				t.Errorf("%s: acknowledgement %d is %v", name, got, message)
			}
		}
		if got != c.want {
			t.Errorf("%s: the client got %d acknowledgements, want %d", name, got, c.want)
		}
	}
}

// A recordingConn keeps each write.
type recordingConn struct {
	net.Conn
	writes [][]byte
}

func (c *recordingConn) Write(p []byte) (int, error) {
	c.writes = append(c.writes, bytes.Clone(p))
	return len(p), nil
}

func TestFullPacketsGoOutTogetherAndAShortOneAtOnce(t *testing.T) {
	full := func(from, to int64) (packets [][]byte) {
		for ; from <= to; from++ {
			packets = append(packets, append(packet(from, false), bytes.Repeat([]byte{byte(from)}, packetSize)...))
		}
		return packets
	}
	writes := [][][]byte{
		{protowire.AppendString([]byte(writeBlockOp), "request")},
		full(1, 4),
		append(full(5, 6), packet(heartbeat, false)),
		append(full(7, 7), packet(8, true)),
	}
	wire := &recordingConn{}
	conn := newWindowConn(dataConn{Conn: wire})
	for i, packets := range writes {
		for _, p := range packets {
			if n, err := conn.Write(p); n != len(p) || err != nil {
				t.Fatalf("wrote %d of %d bytes: %v", n, len(p), err)
			}
		}
		if len(wire.writes) != i+1 || !bytes.Equal(wire.writes[i], slices.Concat(packets...)) {
			t.Fatalf("write %d is not its %d packets; there were %d writes", i, len(packets), len(wire.writes))
		}
	}
}
