package seqfile

import "math/bits"

// Hadoop's variable-length integer is one byte from -112 to 127. Below that, the
// first byte gives the sign and the number of big-endian bytes that follow,
// which for a negative number hold its complement.

const maxVIntSize = 9

// AppendVInt appends n in Hadoop's variable-length form.
func AppendVInt(buf []byte, n int64) []byte {
	if -112 <= n && n <= 127 {
		return append(buf, byte(n))
	}
	first := -112
	if n < 0 {
		n, first = ^n, -120
	}
	size := (bits.Len64(uint64(n)) + 7) / 8
	buf = append(buf, byte(first-size))
	for shift := 8 * (size - 1); shift >= 0; shift -= 8 {
		buf = append(buf, byte(n>>shift))
	}
	return buf
}

// VInt decodes the number at the start of buf. Its size is 0 if buf is too short.
func VInt(buf []byte) (n int64, size int) {
	if len(buf) == 0 {
		return 0, 0
	}
	first := int(int8(buf[0]))
	if first >= -112 {
		return int64(first), 1
	}
	negative := first < -120
	if size = -111 - first; negative {
		size -= 8
	}
	if len(buf) < size {
		return 0, 0
	}
	for _, b := range buf[1:size] {
		n = n<<8 | int64(b)
	}
	if negative {
		n = ^n
	}
	return n, size
}
