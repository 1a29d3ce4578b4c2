package standin

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	classPathVariable = "LIFEBOAT_HADOOP_CLASSPATH"
	siteDirVariable   = "HADOOP_CONF_DIR"
	homeVariable      = "HADOOP_HOME"
	// forwardedVariable lists the site's launchers that this process was started
	// beneath, so that one which leads back here is not called again.
	forwardedVariable = "LIFEBOAT_FORWARDED_TO"
)

// homeVariables may each name the folder whose bin holds the launchers.
var homeVariables = []string{
	homeVariable, "HADOOP_PREFIX", "HADOOP_INSTALL", "HADOOP_COMMON_HOME", "HADOOP_HDFS_HOME", "HADOOP_MAPRED_HOME", "HADOOP_YARN_HOME",
}

// A site is the Hadoop installation of this machine, which may have none.
type site struct {
	// home is its HADOOP_HOME, and ownHome the stand-ins'. Either may be empty.
	home, ownHome string
	// path is PATH without the stand-ins.
	path []string
}

// findSite looks past the stand-ins, one of which may have been called as program.
func findSite(program string) site {
	var s site
	var homes []string
	if called, err := exec.LookPath(program); err == nil {
		homes = append(homes, homeOf(called))
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if home := homeOf(filepath.Join(dir, "hadoop")); filepath.Base(dir) == "bin" && isOwnHome(home) {
			homes = append(homes, home)
		} else {
			s.path = append(s.path, dir)
		}
	}
	named := cmp.Or(os.Getenv(homeVariable), os.Getenv("HADOOP_PREFIX"))
	if homes = slices.DeleteFunc(append(homes, named), func(home string) bool { return !isOwnHome(home) }); len(homes) > 0 {
		s.ownHome = homes[0]
		s.home, _ = os.Readlink(filepath.Join(s.ownHome, siteLink))
	}
	if named != "" && !isOwnHome(named) {
		s.home, _ = filepath.Abs(named)
	}
	if s.home == "" {
		// Packages put a wrapper in /usr/bin, and /usr is no home.
		launcher, err := filepath.EvalSymlinks(s.launcher("hadoop"))
		if err == nil && exists(homeOf(launcher), "libexec", "hadoop-config.sh") {
			s.home = homeOf(launcher)
		}
	}
	return s
}

func homeOf(launcher string) string {
	home, _ := filepath.Abs(filepath.Join(launcher, "..", ".."))
	return home
}

func isOwnHome(dir string) bool { return dir != "" && exists(dir, homeMarker) }

func exists(elem ...string) bool {
	_, err := os.Stat(filepath.Join(elem...))
	return err == nil
}

// launcher returns the site's own program of that name, or "". PATH comes first,
// since it names what a script has called until now.
func (s site) launcher(name string) string {
	dirs := slices.Clone(s.path)
	if s.home != "" {
		dirs = append(dirs, filepath.Join(s.home, "bin"))
	}
	above := filepath.SplitList(os.Getenv(forwardedVariable))
	for _, dir := range dirs {
		path, err := filepath.Abs(filepath.Join(dir, name))
		if _, unusable := exec.LookPath(path); err == nil && unusable == nil && !isLifeboat(path) && !slices.Contains(above, path) {
			return path
		}
	}
	return ""
}

// isLifeboat recognises a link to this binary, or to another release of it.
func isLifeboat(path string) bool {
	self, _ := os.Executable()
	selfInfo, _ := os.Stat(self)
	info, _ := os.Stat(path)
	target, _ := filepath.EvalSymlinks(path)
	return os.SameFile(selfInfo, info) || strings.HasPrefix(filepath.Base(target), "lifeboat")
}

// command prepares one of the site's launchers, in the environment that it would
// have if there were no stand-ins.
func (s site) command(launcher string, args ...string) *exec.Cmd {
	cmd := exec.Command(launcher, args...)
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); !slices.Contains(homeVariables, name) || !isOwnHome(value) {
			cmd.Env = append(cmd.Env, variable)
		} else if s.home != "" {
			cmd.Env = append(cmd.Env, name+"="+s.home)
		}
	}
	above := append(filepath.SplitList(os.Getenv(forwardedVariable)), launcher)
	cmd.Env = append(cmd.Env, "PATH="+joinList(s.path), forwardedVariable+"="+joinList(above))
	return cmd
}

func (s site) forward(launcher string, args []string) error {
	return become(s.command(launcher, args...))
}

func joinList(paths []string) string { return strings.Join(paths, string(os.PathListSeparator)) }

// siteDir returns the folder of site files that Hadoop's launcher would use, or
// "". Without it a job would take the paths of HDFS for local ones.
func (s site) siteDir() string {
	if dir := os.Getenv(siteDirVariable); dir != "" {
		dir, _ = filepath.Abs(dir)
		return dir
	}
	candidates := filepath.SplitList(os.Getenv(classPathVariable))
	for _, home := range []string{s.home, s.ownHome} {
		if home != "" {
			candidates = append(candidates, filepath.Join(home, "etc", "hadoop"), filepath.Join(home, "conf"))
		}
	}
	dir := firstSiteDir(candidates)
	if launcher := s.launcher("hadoop"); dir == "" && launcher != "" {
		// A launcher that fails here has no site files to offer either.
		printed, _ := s.command(launcher, "classpath").Output()
		dir = firstSiteDir(strings.FieldsFunc(string(printed), func(r rune) bool { return r == '\n' || r == os.PathListSeparator }))
	}
	return dir
}

func firstSiteDir(candidates []string) string {
	for _, dir := range candidates {
		if dir, err := filepath.Abs(dir); err == nil && exists(dir, "core-site.xml") {
			return dir
		}
	}
	return ""
}

// export sets the variables by which the rest of Lifeboat finds Hadoop. chosenDir
// is the value of --config.
func (s site) export(chosenDir string) {
	if chosenDir != "" {
		setVariable(siteDirVariable, chosenDir)
	}
	if dir := s.siteDir(); dir != "" {
		setVariable(siteDirVariable, dir)
	}
	if home := cmp.Or(s.ownHome, s.home); home != "" && os.Getenv(homeVariable) == "" {
		setVariable(homeVariable, home)
	}
}

func setVariable(name, value string) {
	_ = os.Setenv(name, value) // It fails only for a NUL, which no argument or path holds.
}
