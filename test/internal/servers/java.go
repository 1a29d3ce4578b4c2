package servers

import (
	"encoding/xml"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// ServerJars returns the folder that holds the jars of Hadoop's daemons.
var ServerJars = sync.OnceValues(func() (string, error) { return Hack("hadoop-jars", "server") })

// QuickJVM trades peak speed, which no small job reaches, for a faster start.
const QuickJVM = "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=4"

// unverified spares JVMs that do little but start the checking of Hadoop's classes.
const unverified = "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"

// A Release says which Hadoop and which Java a group's daemons are. Its zero value
// means the default Hadoop, on the Java that is on PATH.
type Release struct {
	// Jars is the folder of the daemons' jars.
	Jars     string
	JavaHome string
}

func (r Release) jars() (string, error) {
	if r.Jars == "" {
		return ServerJars()
	}
	return r.Jars, nil
}

// Java prepares a small JVM that runs one of Hadoop's classes with the site
// files in confDir. args may start with options for the JVM.
func (r Release) Java(confDir string, args ...string) (*exec.Cmd, error) {
	jars, err := r.jars()
	if err != nil {
		return nil, err
	}
	java := "java"
	if r.JavaHome != "" {
		java = filepath.Join(r.JavaHome, "bin", java)
	}
	cmd := exec.Command(java, slices.Concat(strings.Fields(QuickJVM+" "+unverified), []string{
		"-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto", "-Xmx256m",
		"-Djava.net.preferIPv4Stack=true", "--add-opens=java.base/java.lang=ALL-UNNAMED",
		"-cp", confDir + string(filepath.ListSeparator) + filepath.Join(jars, "*"),
	}, args)...)
	cmd.Dir = confDir
	return cmd, cmd.Err
}

// A Site is the properties of a site file.
type Site map[string]string

// With returns a copy of s with more properties.
func (s Site) With(more Site) Site {
	merged := Site{}
	maps.Copy(merged, s)
	maps.Copy(merged, more)
	return merged
}

// XML spells s as a site file.
func (s Site) XML() string {
	var out strings.Builder
	out.WriteString("<configuration>\n")
	for _, name := range slices.Sorted(maps.Keys(s)) {
		out.WriteString("  <property><name>" + name + "</name><value>")
		_ = xml.EscapeText(&out, []byte(s[name])) // A Builder never fails.
		out.WriteString("</value></property>\n")
	}
	return out.String() + "</configuration>\n"
}

// Files returns s as both core-site.xml and hdfs-site.xml. Hadoop reads
// hdfs-default.xml between the two, which would undo the first alone.
func (s Site) Files() map[string]Site {
	return map[string]Site{"core-site.xml": s, "hdfs-site.xml": s}
}

const log4j = `log4j.rootLogger=INFO,stderr
log4j.appender.stderr=org.apache.log4j.ConsoleAppender
log4j.appender.stderr.target=System.err
log4j.appender.stderr.layout=org.apache.log4j.PatternLayout
log4j.appender.stderr.layout.ConversionPattern=%d{ISO8601} %p %c{1}: %m%n
`

// ConfDir makes a folder with the given site files, such as "core-site.xml", and
// with logging to stderr.
func (g *Group) ConfDir(files map[string]Site) (string, error) {
	dir, err := g.Folder("conf")
	if err != nil {
		return "", err
	}
	for name, site := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(site.XML()), 0o644); err != nil {
			return "", err
		}
	}
	return dir, os.WriteFile(filepath.Join(dir, "log4j.properties"), []byte(log4j), 0o644)
}
