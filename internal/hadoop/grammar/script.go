package grammar

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var interpreter = regexp.MustCompile(`^((ba|da|k|z)?sh|python[\d.]*|perl|ruby)$`)

// isScript reports whether a command's first word is a script or runs one.
func isScript(program string) bool {
	return strings.Contains(program, "/") || interpreter.MatchString(program) || slices.Contains([]string{".sh", ".py"}, path.Ext(program))
}

// ScriptIn returns the index of the word of command that names the script's
// file, or -1 if none does.
func ScriptIn(command []string) int {
	if !interpreter.MatchString(path.Base(command[0])) {
		if isScript(command[0]) {
			return 0
		}
		return -1
	}
	for at := 1; at < len(command); at++ {
		switch word := command[at]; {
		case !strings.HasPrefix(word, "-"):
			return at
		case strings.HasPrefix(word, "--"):
		case strings.HasSuffix(word, "c"), word == "-m", word == "-e" && !strings.HasSuffix(command[0], "sh"):
			return -1 // The next word is code, or a module.
		case strings.HasSuffix(word, "o"):
			at++ // As in -o pipefail.
		}
	}
	return -1
}
