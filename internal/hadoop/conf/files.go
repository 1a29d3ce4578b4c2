package conf

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	// maxFileBytes bounds a configuration file together with what it includes.
	// Hadoop's own defaults, with all their descriptions, come to under 1 MiB.
	maxFileBytes = 16 << 20
	// maxTags is ten times what a job.xml from a cluster has. Each costs far more memory than its bytes.
	maxTags = 200_000
	// maxIncludeDepth ends files that include each other.
	maxIncludeDepth = 16
)

// SiteFiles are the files of HADOOP_CONF_DIR that count, in the order they are read.
var SiteFiles = [...]string{"core-site.xml", "hdfs-site.xml", "mapred-site.xml", "yarn-site.xml", "emrfs-site.xml"}

// SiteDir returns the folder of site files that Hadoop's launcher would use, or "".
// Without them, a path on HDFS would be taken for a local one.
func SiteDir() string {
	dir, home := os.Getenv("HADOOP_CONF_DIR"), os.Getenv("HADOOP_HOME")
	for _, inHome := range []string{"etc/hadoop", "conf"} {
		if _, err := os.Stat(filepath.Join(home, inHome, SiteFiles[0])); err == nil && home != "" {
			dir = cmp.Or(dir, filepath.Join(home, inHome))
		}
	}
	return dir
}

// LoadSiteFiles reads whichever of SiteFiles dir holds.
func (c *Conf) LoadSiteFiles(dir string) error {
	if _, err := os.ReadDir(dir); err != nil {
		return failure.New(failure.InvalidJob, "cannot read the folder of site files: %w", err)
	}
	site := map[string]string{}
	maps.Copy(site, c.site)
	for _, name := range SiteFiles {
		path := filepath.Join(dir, name)
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err := c.load(path, func(name, value string) { site[name] = value }); err != nil {
			return err
		}
	}
	c.site, c.siteDir = site, dir
	return nil
}

// LoadFile reads a file named by -conf. It beats the site files and earlier
// files, except where they say final, and never beats Set.
func (c *Conf) LoadFile(path string) error {
	return c.load(path, func(name, value string) { c.put(name, value, fromFile) })
}

// Final reports whether a file declared name final, so that no later file changes it.
func (c *Conf) Final(name string) bool { return c.final[Current(name)] }

func (c *Conf) load(path string, set func(name, value string)) error {
	reader := fileReader{bytesLeft: maxFileBytes, tagsLeft: maxTags}
	if err := reader.read(path, 0); err != nil {
		return failure.Default(failure.InvalidJob, err)
	}
	final := map[string]bool{}
	maps.Copy(final, c.final)
	for _, p := range reader.properties {
		name := Current(p.Name + p.NameAttribute)
		// Hadoop reads an empty value as no value.
		if value := p.Value + p.ValueAttribute; name != "" && value != "" && !final[name] {
			set(name, value)
		}
		if strings.TrimSpace(p.Final+p.FinalAttribute) == "true" {
			final[name] = true
		}
	}
	c.final = final
	return nil
}

// An element is a configuration, a property, an include or a fallback.
type element struct {
	XMLName        xml.Name
	Name           string    `xml:"name"`
	Value          string    `xml:"value"`
	Final          string    `xml:"final"`
	NameAttribute  string    `xml:"name,attr"`
	ValueAttribute string    `xml:"value,attr"`
	FinalAttribute string    `xml:"final,attr"`
	Href           string    `xml:"href,attr"`
	Children       []element `xml:",any"`
}

type fileReader struct {
	bytesLeft  int64
	tagsLeft   int
	properties []element
}

func (r *fileReader) read(path string, depth int) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot read a configuration file: %w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), r.bytesLeft+1))
	if err != nil {
		return fmt.Errorf("cannot read a configuration file: %w", err)
	}
	r.bytesLeft, r.tagsLeft = r.bytesLeft-int64(len(text)), r.tagsLeft-bytes.Count(text, []byte("<"))
	if r.bytesLeft < 0 || r.tagsLeft < 0 || depth > maxIncludeDepth {
		return failure.New(failure.LimitExceeded, "%s: a configuration file may hold %d MiB and %d tags, with includes %d deep",
			path, maxFileBytes>>20, maxTags, maxIncludeDepth)
	}
	if len(bytes.TrimSpace(text)) == 0 {
		// Hadoop refuses it too: it is what a failed copy leaves, and its settings would be lost.
		return fmt.Errorf("%s is empty; a file with no settings holds <configuration/>", path)
	}
	root, err := decodeXML(text)
	if err != nil {
		return fmt.Errorf("%s is not a Hadoop configuration file: %w", path, err)
	}
	return r.walk(root, path, depth)
}

func decodeXML(text []byte) (root element, err error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(charset string, input io.Reader) (io.Reader, error) {
		switch strings.ToLower(charset) {
		case "utf8", "utf-16", "us-ascii", "ascii": // UTF-16 was decoded by its byte order mark
			return input, nil
		case "iso-8859-1", "latin1", "windows-1252":
			return charmap.Windows1252.NewDecoder().Reader(input), nil
		}
		return nil, errors.New("save the file as UTF-8")
	}
	err = decoder.Decode(&root)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok && strings.Contains(syntax.Msg, "entity") {
		// The decoder would quote what follows the ampersand: often half a password.
		return root, fmt.Errorf("line %d refers to an unknown entity: write a plain & as &amp;, and in place of an entity from a DTD, which is not read, use its text or xi:include", syntax.Line)
	}
	if errors.Is(err, io.EOF) || err == nil && root.XMLName.Local != "configuration" && root.XMLName.Local != "property" {
		return root, errors.New("it does not start with <configuration>")
	}
	// Hadoop refuses this too. Carrying on would lose what follows.
	if err == nil && decoder.Decode(new(element)) != io.EOF {
		return root, fmt.Errorf("something follows </%s>", root.XMLName.Local)
	}
	return root, err
}

func (r *fileReader) walk(e element, path string, depth int) error {
	switch e.XMLName.Local {
	case "property":
		r.properties = append(r.properties, e)
		return nil
	case "include":
		included := LocalFile(e.Href)
		if !filepath.IsAbs(included) {
			included = filepath.Join(filepath.Dir(path), included)
		}
		hasFallback := len(e.Children) > 0
		if _, err := os.Stat(included); err == nil || !hasFallback {
			return r.read(included, depth+1)
		}
	}
	for _, child := range e.Children {
		if err := r.walk(child, path, depth); err != nil {
			return err
		}
	}
	return nil
}

// LocalFile returns the path that a file: URI names, and other text as it is.
func LocalFile(name string) string {
	if path, ok := strings.CutPrefix(name, "file:"); ok {
		return filepath.Clean(path)
	}
	return name
}
