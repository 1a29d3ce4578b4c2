package conf

import (
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// CheckOutputName refuses an output whose name holds a line end. A store would
// take it, and whoever then looks for the name that they meant would find nothing.
func CheckOutputName(name string) error {
	if strings.ContainsAny(name, "\r\n") {
		return failure.New(failure.InvalidJob,
			"the output %q has a line end in its name, as from a script saved with CRLF or a YAML block scalar", name)
	}
	return nil
}
