package streaming

import (
	"bytes"
	"errors"
	"math/bits"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A protocol says how records become a command's input lines, and how its output
// lines become records. A combiner uses the reducer's.
type protocol struct {
	inputSeparator, outputSeparator []byte
	// keyFields is how many fields of an output line make its key.
	keyFields int64
	// With keyonlytext a line is a key, and there is no value.
	keyOnlyInput, keyOnlyOutput bool
}

func readProtocol(c *conf.Conf, side string) (protocol, error) {
	prefix := "stream." + side
	keyFields, badFields := c.Int("stream.num."+side+".output.key.fields", 1)
	keyOnlyInput, badInput := isKeyOnly(c, prefix+".input")
	keyOnlyOutput, badOutput := isKeyOnly(c, prefix+".output")
	return protocol{
		inputSeparator:  []byte(c.Get(prefix+".input.field.separator", "\t")),
		outputSeparator: []byte(c.Get(prefix+".output.field.separator", "\t")),
		keyFields:       keyFields, keyOnlyInput: keyOnlyInput, keyOnlyOutput: keyOnlyOutput,
	}, errors.Join(badFields, badInput, badOutput)
}

// isKeyOnly reads a name that -io takes. To Hadoop an unknown one means text.
func isKeyOnly(c *conf.Conf, property string) (bool, error) {
	name := strings.ToLower(c.Get(property, ""))
	if name == "rawbytes" || name == "typedbytes" {
		return false, failure.New(failure.NeedsJava, "%s=%s needs Hadoop's Java code", property, name)
	}
	return name == "keyonlytext", nil
}

// appendLine appends what a command reads for a record.
func (p *protocol) appendLine(text, key, value []byte) []byte {
	text = append(text, key...)
	if !p.keyOnlyInput {
		text = append(append(text, p.inputSeparator...), value...)
	}
	return append(text, '\n')
}

// textSize is the size of text with its length before it. Nil is a NullWritable.
func textSize(text []byte) int64 {
	switch {
	case text == nil:
		return 0
	case len(text) < 128:
		return int64(len(text)) + 1
	}
	return int64(len(text) + 1 + (bits.Len(uint(len(text)))+7)/8)
}

// split cuts a line that a command wrote. One with too few separators is all key,
// with a value that is empty rather than nil, so a part file still has the tab.
func (p *protocol) split(line []byte) (key, value []byte) {
	if p.keyOnlyOutput {
		return line, nil
	}
	for from, field := 0, int64(1); ; field++ {
		at := bytes.Index(line[from:], p.outputSeparator)
		if at < 0 {
			return line, line[len(line):]
		}
		next := from + at + len(p.outputSeparator)
		if field >= p.keyFields || next == from {
			return line[:from+at], line[next:]
		}
		from = next
	}
}
