package hdfs

import (
	"iter"

	"google.golang.org/protobuf/encoding/protowire"
)

// fields yields the encoded values of a protocol buffer, up to any flaw. The client keeps the messages' types to itself.
func fields(message []byte) iter.Seq2[protowire.Number, []byte] {
	return func(yield func(protowire.Number, []byte) bool) {
		for {
			number, _, n := protowire.ConsumeField(message)
			if n < 0 || !yield(number, message[protowire.SizeTag(number):n]) {
				return
			}
			message = message[n:]
		}
	}
}

// field returns the first encoded value with a number, or nil.
func field(message []byte, wanted protowire.Number) []byte {
	for number, value := range fields(message) {
		if number == wanted {
			return value
		}
	}
	return nil
}
