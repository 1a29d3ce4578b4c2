package streaming

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/shipping"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A command is the value of -mapper, -combiner or -reducer.
type command struct {
	*runner
	text string
	// words is set by prepare. The first is absolute, or inside a task's folder.
	words []string
}

// splitCommand splits as Hadoop does, which is not as a shell does: words end at
// spaces and at every quote, there are no escapes, and empty words vanish. It also
// returns the first unquoted word that a shell would have taken as an operator.
func splitCommand(text string) (words []string, operator string) {
	for text != "" {
		var word string
		switch quote := text[0]; quote {
		case ' ':
			text = text[1:]
		case '\'', '"':
			word, text, _ = strings.Cut(text[1:], string(quote))
		default:
			end := strings.IndexAny(text+" ", ` '"`)
			word, text = text[:end], text[end:]
			if operator == "" && (strings.Contains(word, "|") || slices.Contains([]string{"<", ">", ">>", "&&", ";", "2>&1"}, word)) {
				operator = word
			}
		}
		if word != "" {
			words = append(words, word)
		}
	}
	return words, operator
}

// prepare splits the command and finds its program.
func (c *command) prepare() error {
	words, operator := splitCommand(c.text)
	if len(words) == 0 {
		return failure.New(failure.InvalidJob, "the command %q is empty", c.text)
	}
	if operator != "" {
		c.Note("as on Hadoop, no shell runs %q, so %q is only an argument; for a pipeline, write: sh -c '...'", c.text, operator)
	}
	program, found := c.find(words[0])
	if !found {
		hint := "it is neither shipped with -files nor on PATH"
		if _, err := os.Stat(words[0]); err == nil {
			hint = "tasks run in folders of their own, so ship it with -files " + words[0]
		} else if filepath.IsAbs(words[0]) {
			hint = "there is no such file"
		}
		return failure.New(failure.InvalidJob, "cannot run %q: %s", words[0], hint)
	}
	c.words = append([]string{program}, words[1:]...)
	return nil
}

// find looks where Hadoop does: among the shipped files, then on PATH.
func (r *runner) find(program string) (string, bool) {
	if filepath.IsAbs(program) {
		_, err := os.Stat(program)
		return program, err == nil
	}
	name := path.Clean(program)
	if slices.ContainsFunc(r.shipped, func(item shipping.Item) bool { return strings.HasPrefix(name+"/", item.Name+"/") }) {
		return name, true
	}
	found, err := exec.LookPath(program)
	return found, err == nil && filepath.IsAbs(found)
}

var (
	javaName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL_$][\pL\d_$]*(\.[\pL_$][\pL\d_$]*)*$`) })
	// A class has a package and a capital. The one of mapper.R is a file ending.
	likeClass = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.\p{Lu}[^.]+$`) })
)

// isClass tells a Java class from a command. Hadoop tries to load it. Without a
// class path, a name is a class if it could be one and there is no such program.
func (r *runner) isClass(text string) bool {
	if _, found := r.find(text); found || !javaName().MatchString(text) {
		return false
	}
	if _, err := os.Stat(text); err == nil {
		return false
	}
	return likeClass().MatchString(text) || r.Conf.Get(conf.LibJars, "") != ""
}
