package report

import "strings"

// OneLine is Printable for a name, which must not start a line of its own either.
func OneLine(text string) string { return strings.ReplaceAll(Printable(text), "\n", " ") }
