package codec

import "encoding/binary"

// A bitReader takes bits from the top of each byte, and zeros past the end of its data.
type bitReader struct {
	data []byte
	at   int
}

// peek returns at least 57 bits, at the top of a word.
func (r *bitReader) peek() uint64 {
	var word [8]byte
	if from := r.at >> 3; from+8 <= len(r.data) {
		word = [8]byte(r.data[from:])
	} else {
		copy(word[:], r.data[min(from, len(r.data)):])
	}
	return binary.BigEndian.Uint64(word[:]) << (r.at & 7)
}

func (r *bitReader) take(n int) uint64 {
	value := r.peek() >> (64 - n)
	r.at += n
	return value
}

func (r *bitReader) overran() bool { return r.at > 8*len(r.data) }

const (
	maxCodeBits = 20
	// shortCodeBits keeps the tables of a block's six codes in the fastest cache.
	shortCodeBits = 10
)

// A match is a symbol and the length of its bits, or 0 for none.
type match uint16

func (m match) symbol() int { return int(m >> 5) }
func (m match) length() int { return int(m & 31) }

// A huffmanCode is canonical: its words count upwards, by length and then by symbol.
type huffmanCode struct {
	// short has the match for each start of the input, unless its word is longer.
	short [1 << shortCodeBits]match
	// byLength lists the matches of each length, whose words count up from first.
	byLength [maxCodeBits + 1][]match
	first    [maxCodeBits + 1]int
}

// build returns false if there are not enough words for the lengths of the symbols.
func (c *huffmanCode) build(lengths []int) bool {
	clear(c.short[:])
	word := 0
	for length := 1; length <= maxCodeBits; length++ {
		word <<= 1
		c.first[length], c.byLength[length] = word, c.byLength[length][:0]
		for symbol, its := range lengths {
			if its != length {
				continue
			}
			if word >= 1<<length {
				return false
			}
			m := match(symbol<<5 | length)
			c.byLength[length] = append(c.byLength[length], m)
			if spare := shortCodeBits - length; spare >= 0 {
				for i := range 1 << spare {
					c.short[word<<spare+i] = m
				}
			}
			word++
		}
	}
	return true
}

// long finds a word that short lacks.
func (c *huffmanCode) long(input uint64) match {
	for length := shortCodeBits + 1; length <= maxCodeBits; length++ {
		if i := int(input>>(64-length)) - c.first[length]; uint(i) < uint(len(c.byLength[length])) {
			return c.byLength[length][i]
		}
	}
	return 0
}
