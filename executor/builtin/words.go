package builtin

import "encoding/binary"

// windowSize is how many bytes one mask describes.
const windowSize = 64

// padded fills the last window of text with spaces.
func padded(text []byte) []byte {
	for len(text)%windowSize != 0 {
		text = append(text, ' ')
	}
	return text
}

// wordMask sets bit i if byte i belongs to a word, which is anything but the
// separators of Java's StringTokenizer: space, tab, LF, form feed and CR. It
// looks at eight bytes at once, and so spends no branch on any single one.
func wordMask(window *[windowSize]byte) (mask uint64) {
	const everyByte, highBits = 0x0101010101010101, 0x8080808080808080
	for at := windowSize - 8; at >= 0; at -= 8 {
		eight := binary.LittleEndian.Uint64(window[at:])
		// Adding 0x80-n to a seven-bit byte sets its high bit if it is at least n.
		low := eight &^ highBits
		inWord := low + (0x80-' '-1)*everyByte | eight
		if fromSpace := low + (0x80-' ')*everyByte; (fromSpace|eight)&highBits != highBits {
			fromTab, pastCR := low+(0x80-'\t')*everyByte, low+(0x80-'\r'-1)*everyByte
			notVerticalTab := (low ^ '\v'*everyByte) + 0x7f*everyByte
			inWord |= ^fromSpace &^ (fromTab &^ pastCR & notVerticalTab)
		}
		// The multiplication gathers the eight high bits in the top byte.
		mask = mask<<8 | (inWord&highBits)*0x0002040810204081>>56
	}
	return mask
}
