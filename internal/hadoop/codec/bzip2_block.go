package codec

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/bits"
)

// Go's libraries decode only whole bzip2 streams, at a third of this speed, and a
// job on bzip2 input spends most of its time here.

const (
	maxBlockBytes = 900_000
	// symbolsPerCode is how many symbols pass before the next selector picks a code.
	symbolsPerCode = 50
	maxCodes       = 6
	// runBeforeCount is how many equal bytes are followed by the count of further ones.
	runBeforeCount = 4
)

var errRandomised = errors.New("a bzip2 block is randomised, an obsolete form that the Go engine does not read")

// A bzip2Block undoes, in order, the Huffman codes, the move-to-front list, the
// Burrows-Wheeler sort, and as it is read the runs of equal bytes.
type bzip2Block struct {
	codes     [maxCodes]huffmanCode
	selectors []byte
	unsorter  unsorter
	text      []byte

	// unread is the tail of text. The last byte given was the run-th of its kind in a
	// row, and is owed repeats more times.
	unread       []byte
	last         byte
	run, repeats int
	sum, wantSum uint32
}

// decode starts after a block's mark. Any result may be due to in having overrun.
func (b *bzip2Block) decode(in *bitReader) error {
	b.wantSum = uint32(in.take(sumBits))
	randomised, origin := in.take(1) == 1, int(in.take(24))
	var used []byte
	for ranges, high := in.take(16), 0; high < 16; high++ {
		if ranges>>(15-high)&1 == 0 {
			continue
		}
		for values, low := in.take(16), 0; low < 16; low++ {
			if values>>(15-low)&1 == 1 {
				used = append(used, byte(high<<4|low))
			}
		}
	}
	if len(used) == 0 || !b.readCodes(in, len(used)+2) || !b.readSymbols(in, used) || origin >= len(b.text) {
		return errLostBlock
	}
	if randomised {
		return errRandomised
	}
	b.unsorter.unsort(b.text, origin)
	b.unread, b.run, b.repeats, b.sum = b.text, 0, 0, 0
	return nil
}

func (b *bzip2Block) readCodes(in *bitReader, symbols int) bool {
	codes, selectors := int(in.take(3)), in.take(15)
	if codes < 2 || codes > maxCodes {
		return false
	}
	recent := [maxCodes]byte{0, 1, 2, 3, 4, 5}
	b.selectors = b.selectors[:0]
	for range selectors {
		place := bits.LeadingZeros64(^in.peek())
		if in.at += min(place, maxCodes) + 1; place >= codes {
			return false
		}
		code := recent[place]
		copy(recent[1:], recent[:place])
		recent[0], b.selectors = code, append(b.selectors, code)
	}
	lengths := make([]int, symbols)
	for code := range codes {
		length := int(in.take(5))
		for symbol := range lengths {
			for length >= 1 && length <= maxCodeBits && in.take(1) == 1 {
				length += 1 - 2*int(in.take(1))
			}
			if lengths[symbol] = length; length < 1 || length > maxCodeBits {
				return false
			}
		}
		if !b.codes[code].build(lengths) {
			return false
		}
	}
	return true
}

// readSymbols fills text. The symbols 0 and 1 are digits of a count of the list's
// first byte, the last one ends the block, and the rest are places in the list.
func (b *bzip2Block) readSymbols(in *bitReader, used []byte) bool {
	var list [256]byte
	copy(list[:], used)
	text, end, digit := b.text[:0], len(used)+1, 0
	for _, selector := range b.selectors {
		code := &b.codes[selector]
		for range symbolsPerCode {
			next := in.peek()
			found := code.short[next>>(64-shortCodeBits)]
			if found == 0 {
				if found = code.long(next); found == 0 {
					return false
				}
			}
			in.at += found.length()
			switch symbol := found.symbol(); {
			case symbol < 2:
				count := (symbol + 1) << digit
				if digit++; len(text)+count > maxBlockBytes {
					return false
				}
				for range count {
					text = append(text, list[0])
				}
			case symbol == end:
				b.text = text
				return len(text) <= maxBlockBytes
			default:
				text, digit = append(text, moveToFront(&list, symbol-1)), 0
			}
		}
	}
	return false
}

func moveToFront(list *[256]byte, place int) byte {
	moved := list[byte(place)]
	if place < 8 {
		// Most places are near the front, where one word holds all that moves.
		word, staying := binary.LittleEndian.Uint64(list[:]), ^uint64(0xff)<<(8*place&63)
		binary.LittleEndian.PutUint64(list[:], word&staying|word<<8&^staying|uint64(moved))
	} else {
		copy(list[1:], list[:place])
		list[0] = moved
	}
	return moved
}

// Read returns io.EOF after the block's last byte, if its checksum is right.
func (b *bzip2Block) Read(p []byte) (n int, err error) {
	unread, last, run := b.unread, b.last, b.run
	for n < len(p) && (b.repeats > 0 || len(unread) > 0) {
		switch {
		case b.repeats > 0:
			for ; b.repeats > 0 && n < len(p); b.repeats-- {
				p[n], n = last, n+1
			}
		case run == runBeforeCount:
			b.repeats, unread, run = int(unread[0]), unread[1:], 0
		default:
			plain, i := unread[:min(len(unread), len(p)-n)], 0
			for ; i < len(plain) && run < runBeforeCount; i++ {
				if plain[i] != last {
					run = 0
				}
				last, run = plain[i], run+1
			}
			n, unread = n+copy(p[n:], plain[:i]), unread[i:]
		}
	}
	b.unread, b.last, b.run = unread, last, run
	// The checksum is CRC-32 with its bits the other way round, for which CPUs have no help.
	mirror(p[:n])
	b.sum = crc32.Update(b.sum, crc32.IEEETable, p[:n])
	mirror(p[:n])
	switch {
	case b.repeats > 0 || len(unread) > 0:
		return n, nil
	case bits.Reverse32(b.sum) != b.wantSum:
		return 0, errLostBlock
	}
	return n, io.EOF
}

// mirror reverses the bits of each byte.
func mirror(data []byte) {
	for ; len(data) >= 8; data = data[8:] {
		binary.LittleEndian.PutUint64(data, bits.Reverse64(binary.BigEndian.Uint64(data)))
	}
	for i, b := range data {
		data[i] = bits.Reverse8(b)
	}
}
