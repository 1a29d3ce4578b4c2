package shipping

import (
	"bufio"
	"bytes"
	"io"
	"path"
	"slices"
	"strings"
)

const (
	byteOrderMark = "\xef\xbb\xbf"
	// maxScriptBytes is the most that is read whole for mending. A larger file
	// that starts with #! is a program with a payload.
	maxScriptBytes = 8 << 20
)

// mend undoes what an editor on Windows does to a script, and says what that
// was. Anything else is the job's data, and passes as it is.
func mend(name string, size int64, runnable bool, content *bufio.Reader) (io.Reader, []string, error) {
	head, err := content.Peek(int(min(size, int64(len(byteOrderMark+"#!")))))
	if err != nil {
		return nil, nil, err
	}
	hasShebang := bytes.HasPrefix(bytes.TrimPrefix(head, []byte(byteOrderMark)), []byte("#!"))
	// The interpreters of other scripts take CRLF as it is.
	isBrittle := slices.Contains([]string{".sh", ".bash", ".awk", ".sed"}, strings.ToLower(path.Ext(name)))
	if size > maxScriptBytes || !hasShebang && !isBrittle {
		return content, nil, nil
	}
	script, err := io.ReadAll(content)
	if err != nil {
		return nil, nil, err
	}
	var mends []string
	script, hadMark := bytes.CutPrefix(script, []byte(byteOrderMark))
	if hadMark {
		mends = append(mends, "a byte order mark")
	}
	// If the first line has no carriage return, any later one is deliberate.
	first, _, _ := bytes.Cut(script, []byte("\n"))
	if bytes.HasSuffix(first, []byte("\r")) && bytes.IndexByte(script, 0) < 0 {
		script = bytes.ReplaceAll(script, []byte("\r\n"), []byte("\n"))
		mends = append(mends, "CRLF line ends")
	}
	if hasShebang && !runnable {
		mends = append(mends, "no run bit")
	}
	return bytes.NewReader(script), mends, nil
}
