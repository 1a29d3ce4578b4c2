package format

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/javatext"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/seqfile"
)

const (
	writablePackage = "org.apache.hadoop.io."
	textClass       = writablePackage + "Text"
	bytesClass      = writablePackage + "BytesWritable"
)

// A writable converts between the bytes that one of Hadoop's Writables
// serializes to and the text that Streaming prints for it.
type writable struct {
	// toText returns a part of data, or else appends to buf.
	toText func(buf, data []byte) (text []byte, ok bool)
	// fromText appends to buf.
	fromText func(buf, text []byte) ([]byte, error)
}

func writableOf(class string) (writable, error) {
	switch class {
	case textClass:
		return writable{textToText, textFromText}, nil
	case bytesClass:
		return writable{bytesToText, bytesFromText}, nil
	case writablePackage + "NullWritable":
		return writable{nullToText, nullFromText}, nil
	case writablePackage + "BooleanWritable":
		return writable{booleanToText, booleanFromText}, nil
	case writablePackage + "ByteWritable":
		return fixedInteger(1), nil
	case writablePackage + "ShortWritable":
		return fixedInteger(2), nil
	case writablePackage + "IntWritable":
		return fixedInteger(4), nil
	case writablePackage + "LongWritable":
		return fixedInteger(8), nil
	case writablePackage + "VIntWritable":
		return variableInteger(32), nil
	case writablePackage + "VLongWritable":
		return variableInteger(64), nil
	case writablePackage + "FloatWritable":
		return writable{floatToText, floatFromText}, nil
	case writablePackage + "DoubleWritable":
		return writable{doubleToText, doubleFromText}, nil
	}
	return writable{}, needsJava("Writable", strconv.Quote(class))
}

// asJavaString makes w give Writable.toString, which for two classes is not what
// Streaming prints.
func (w writable) asJavaString(class string) writable {
	toText := w.toText
	switch class {
	case textClass:
		w.toText = func(buf, data []byte) ([]byte, bool) {
			text, ok := toText(buf, data)
			return javatext.Decode(text), ok
		}
	case bytesClass:
		w.toText = func(buf, data []byte) ([]byte, bool) {
			raw, ok := toText(buf, data)
			return fmt.Appendf(buf, "% x", raw), ok
		}
	}
	return w
}

func textToText(_, data []byte) ([]byte, bool) {
	length, size := seqfile.VInt(data)
	return data[size:], size > 0 && length == int64(len(data)-size)
}

func textFromText(buf, text []byte) ([]byte, error) {
	return append(seqfile.AppendVInt(buf, int64(len(text))), text...), nil
}

func bytesToText(_, data []byte) ([]byte, bool) {
	if len(data) < 4 {
		return nil, false
	}
	return data[4:], int(binary.BigEndian.Uint32(data)) == len(data)-4
}

func bytesFromText(buf, text []byte) ([]byte, error) {
	return append(binary.BigEndian.AppendUint32(buf, uint32(len(text))), text...), nil
}

const nullText = "(null)"

func nullToText(buf, data []byte) ([]byte, bool) { return append(buf, nullText...), len(data) == 0 }

func nullFromText(buf, text []byte) ([]byte, error) {
	if len(text) > 0 && string(text) != nullText {
		return nil, errors.New("it would be lost")
	}
	return buf, nil
}

func booleanToText(buf, data []byte) ([]byte, bool) {
	if len(data) != 1 {
		return nil, false
	}
	return strconv.AppendBool(buf, data[0] != 0), true
}

func booleanFromText(buf, text []byte) ([]byte, error) {
	truth, err := strconv.ParseBool(string(text))
	if truth {
		return append(buf, 1), nil
	}
	return append(buf, 0), err
}

func fixedInteger(size int) writable {
	return writable{
		toText: func(buf, data []byte) ([]byte, bool) {
			var word [8]byte
			copy(word[:], data)
			return strconv.AppendInt(buf, int64(binary.BigEndian.Uint64(word[:]))>>(64-8*size), 10), len(data) == size
		},
		fromText: func(buf, text []byte) ([]byte, error) {
			n, err := strconv.ParseInt(string(text), 10, 8*size)
			return binary.BigEndian.AppendUint64(buf, uint64(n)<<(64-8*size))[:len(buf)+size], err
		},
	}
}

func variableInteger(bits int) writable {
	return writable{
		toText: func(buf, data []byte) ([]byte, bool) {
			n, size := seqfile.VInt(data)
			return strconv.AppendInt(buf, n, 10), size > 0 && size == len(data)
		},
		fromText: func(buf, text []byte) ([]byte, error) {
			n, err := strconv.ParseInt(string(text), 10, bits)
			return seqfile.AppendVInt(buf, n), err
		},
	}
}

func floatToText(buf, data []byte) ([]byte, bool) {
	if len(data) != 4 {
		return nil, false
	}
	return javatext.AppendFloat(buf, float64(math.Float32frombits(binary.BigEndian.Uint32(data))), 32), true
}

func floatFromText(buf, text []byte) ([]byte, error) {
	f, err := parseFloat(text, 32)
	return binary.BigEndian.AppendUint32(buf, math.Float32bits(float32(f))), err
}

func doubleToText(buf, data []byte) ([]byte, bool) {
	if len(data) != 8 {
		return nil, false
	}
	return javatext.AppendFloat(buf, math.Float64frombits(binary.BigEndian.Uint64(data)), 64), true
}

func doubleFromText(buf, text []byte) ([]byte, error) {
	f, err := parseFloat(text, 64)
	return binary.BigEndian.AppendUint64(buf, math.Float64bits(f)), err
}

func parseFloat(text []byte, bits int) (float64, error) {
	const javaNaN = 0x7ff8 << 48 // Go's has other bits
	f, err := strconv.ParseFloat(string(text), bits)
	if math.IsNaN(f) {
		f = math.Float64frombits(javaNaN)
	}
	return f, err
}
