package standin

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/harness"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

// scriptVariable carries a script from lifeboat exec to the stand-ins, as JSON.
const scriptVariable = "LIFEBOAT_EXEC"

// A script is what the commands under one lifeboat exec have in common.
type script struct {
	// Set and Pinned hold the properties that exec's options gave, unexpanded.
	Set, Pinned map[string]string `json:",omitempty"`
	// Run and Attempt are set if the script has a run id.
	Run     string `json:",omitempty"`
	Attempt int64  `json:",omitempty"`
	// Listener is the socket on which exec takes its commands' reports, if it does.
	Listener string `json:",omitempty"`
}

// ownProperties concern the script as a whole, so its commands do not inherit them.
var ownProperties = []string{
	settings.RunIDProperty, settings.ResumeProperty, settings.ProgressAddressProperty, settings.TerminationFileProperty,
	settings.ReportFileProperty, settings.HistoryProperty, conf.CacheFiles, conf.CacheArchives,
}

func inheritedScript() (s script, err error) {
	if text := os.Getenv(scriptVariable); text != "" {
		if err = json.Unmarshal([]byte(text), &s); err != nil {
			err = failure.New(failure.InvalidJob, "%s is not as lifeboat exec left it: %w", scriptVariable, err)
		}
	}
	return s, err
}

// properties returns the site files with the script's options on top.
func (s script) properties() (*conf.Conf, error) {
	c, _, err := cmdline.Parse(nil)
	for name, value := range s.Set {
		c.Set(name, value)
	}
	for name, value := range s.Pinned {
		c.Pin(name, value)
	}
	return c, err
}

// identify gives a command that may submit jobs an identity of its own.
func (s script) identify(c *conf.Conf) {
	if s.Run != "" {
		c.Pin(settings.RunIDProperty, commit.CommandRunID(s.Run, s.Attempt))
	}
}

// with returns s with the options of one more lifeboat exec. Paths are made
// absolute, because a script may change folder.
func (s script) with(options *settings.Settings) (script, error) {
	mappings, err := router.Mappings(options)
	if err != nil {
		return s, err
	}
	c := options.Clone()
	for n, mapping := range mappings {
		from, to := settings.PathMappingProperties(n)
		c.Pin(from, mapping.From.String())
		c.Pin(to, mapping.To.String())
	}
	for name, path := range map[string]string{settings.ScratchProperty: options.ScratchDir, settings.KeytabProperty: options.Keytab} {
		if absolute, err := filepath.Abs(path); path != "" && err == nil {
			c.Pin(name, absolute)
		}
	}
	s.Set, s.Pinned = map[string]string{}, map[string]string{}
	for _, name := range c.Explicit() {
		switch value, _ := c.Raw(name); {
		case slices.Contains(ownProperties, name):
		case c.Pinned(name):
			s.Pinned[name] = value
		default:
			s.Set[name] = value
		}
	}
	if len(options.StandbyMappings) > 0 {
		// The copy is chosen once, for the whole script.
		s.Pinned[settings.StandbyBarredProperty] = "true"
	}
	if options.RunID != "" {
		// Attempts typed in a shell have no numbers, but come one after another.
		s.Run, s.Attempt = options.RunID, cmp.Or(int64(options.AttemptNumber), time.Now().UnixMilli())
	}
	return s, nil
}

// Exec runs the command that follows the options in args, with the stand-ins on
// its PATH and in its HADOOP_HOME. It returns the code to exit with.
func Exec(args []string) (exitCode int) {
	site := findSite("")
	site.export("")
	s, badScript := inheritedScript()
	c, badSiteFiles := s.properties()
	command, badOption := cmdline.ParseInto(c, args)
	options, badSetting := settings.Read(c)
	err := cmp.Or(badScript, badSiteFiles, badOption, badSetting, checkCommand(command, options))
	if err == nil {
		s, err = s.with(options)
	}
	if err == nil {
		err = site.enterHome()
	}
	mayChooseCopy := len(options.StandbyMappings) > 0 && !options.StandbyBarred
	if mayChooseCopy || options.ReportFile+options.History+options.ProgressAddress+options.TerminationFile+c.Get(conf.CacheFiles, "")+c.Get(conf.CacheArchives, "") != "" {
		return supervise(c, err, s, command)
	}
	if err != nil {
		return complain(harness.ExitCode(err), err)
	}
	printNotes(options.Warnings())
	err = become(s.command(command, ""))
	return complain(exitCodeOfStart(err), explainStart(command[0], err))
}

func printNotes(notes []string) {
	for _, note := range notes {
		complain(0, errors.New(note))
	}
}

func checkCommand(command []string, options *settings.Settings) error {
	switch {
	case len(command) == 0:
		return failure.New(failure.InvalidJob, "name a command: lifeboat exec [flags] -- COMMAND [ARGS...]")
	case strings.HasPrefix(command[0], "-"):
		name, _, _ := strings.Cut(command[0], "=")
		return failure.New(failure.InvalidJob, "%s is not a flag of exec; see lifeboat help exec", name)
	case options.DryRun:
		return failure.New(failure.InvalidJob, "exec has no dry run, since the script's other commands would still move and delete files")
	}
	return nil
}

// enterHome points the environment at a home of stand-ins.
func (s site) enterHome() error {
	home, err := s.cachedHome()
	if err != nil {
		return failure.OfDisk(fmt.Errorf("make a folder for the stand-ins: %w", err))
	}
	for _, name := range homeVariables {
		if value := os.Getenv(name); name == homeVariable || value != "" && (filepath.Clean(value) == s.home || isOwnHome(value)) {
			setVariable(name, home)
		}
	}
	setVariable("PATH", joinList(append([]string{filepath.Join(home, "bin")}, s.path...)))
	return nil
}

// command prepares words to run in dir, which is empty for the current folder.
func (s script) command(words []string, dir string) *exec.Cmd {
	program := words[0]
	switch {
	case slices.Contains(grammar.Launchers, filepath.Base(program)):
		// The site's own launcher, named by its path, would take the job to YARN.
		program = filepath.Base(program)
	case dir != "" && !filepath.IsAbs(program) && exists(dir, program):
		program = filepath.Join(dir, program)
	}
	cmd := exec.Command(program, words[1:]...)
	text, _ := json.Marshal(s) // Strings and numbers always encode.
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), scriptVariable+"="+string(text))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if start := firstLine(cmd.Path); cmd.Err == nil && !strings.HasPrefix(start, "#!") && isText(start) {
		// Shells and cron run such a file as a shell script, and the kernel will not.
		cmd.Path, cmd.Args = "/bin/sh", slices.Concat([]string{"sh", cmd.Path}, words[1:])
	}
	return cmd
}

// firstLine returns the start of a file, or "" if it cannot be read.
func firstLine(name string) string {
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	start := make([]byte, 256)
	n, _ := file.Read(start)
	line, _, _ := strings.Cut(string(start[:n]), "\n")
	if n > 0 {
		line += "\n"
	}
	return line
}

func isText(line string) bool { return line != "" && !strings.ContainsRune(line, 0) }

func exitCodeOfStart(err error) int {
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return exitNotFound
	}
	return exitCannotRun
}

// explainStart names the causes that the kernel reports as a missing file.
func explainStart(program string, err error) error {
	switch line := firstLine(program); {
	case !strings.HasPrefix(line, "#!") || !errors.Is(err, fs.ErrNotExist):
	case strings.HasSuffix(line, "\r\n"):
		err = fmt.Errorf("%s has Windows line ends, so its first line names no interpreter: convert it with dos2unix", program)
	default:
		err = fmt.Errorf("%s needs %s, which is not installed", program, strings.TrimSpace(line[2:]))
	}
	return failure.Default(failure.InvalidJob, err)
}
