package builtin

import (
	"encoding/binary"
	"math/bits"
)

// windowSize is how many bytes one mask describes. The last bit stays clear, so
// that every word in a window has an end.
const windowSize = 56

const (
	everyByte = 0x0101010101010101
	highBits  = 0x80 * everyByte
)

// wordMask describes line[from:], up to windowSize bytes of it. Bit i is set if
// byte i belongs to a word, which is anything but the separators of Java's
// StringTokenizer: space, tab, LF, form feed and CR. It looks at eight bytes at
// once, and so spends no branch on any single one.
func wordMask(line []byte, from int) (mask uint64, ascii bool) {
	var all uint64
	end := min(len(line), from+windowSize)
	for at := from; at < end; at += 8 {
		var eight uint64
		switch {
		case at+8 <= len(line):
			eight = binary.LittleEndian.Uint64(line[at:])
		case len(line) >= 8:
			eight = binary.LittleEndian.Uint64(line[len(line)-8:]) >> (8 * uint(at+8-len(line)) & 63)
		default:
			for i, b := range line {
				eight |= uint64(b) << (8 * uint(i) & 63)
			}
		}
		all |= eight
		// Adding 0x80-n to a seven-bit byte sets its high bit if it is at least n.
		low := eight &^ highBits
		notSpace, notVerticalTab := (low^' '*everyByte)+0x7f*everyByte, (low^'\v'*everyByte)+0x7f*everyByte
		fromTab, pastCR := low+(0x80-'\t')*everyByte, low+(0x7f-'\r')*everyByte
		inWord := (notSpace&^(fromTab&^pastCR&notVerticalTab) | eight) & highBits
		// The multiplication gathers the eight high bits in the top byte.
		mask |= (inWord >> 7) * 0x0102040810204080 >> 56 << (uint(at-from) & 63)
	}
	return mask & (1<<(uint(end-from)&63) - 1), all&highBits == 0
}

// wordAt returns a word that goes on past its window.
func wordAt(line []byte, start int) []byte {
	for end := start; ; end += windowSize {
		mask, _ := wordMask(line, end)
		if n := bits.TrailingZeros64(^mask); n < windowSize {
			return line[start : end+n]
		}
	}
}

// firstWord returns the bounds of the first word in a mask, and the mask without it.
func firstWord(mask uint64) (start, end int, rest uint64) {
	// Adding a run's lowest bit clears the run and sets the bit after it.
	carried := mask + mask&-mask
	return bits.TrailingZeros64(mask), bits.TrailingZeros64(carried), mask & carried
}
