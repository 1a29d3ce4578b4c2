package conf

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func configuration(body string) string {
	return `<configuration xmlns:xi="http://www.w3.org/2001/XInclude">` + body + "</configuration>"
}

func TestSiteFilesAsPeopleSaveThem(t *testing.T) {
	const clean = `<?xml version="1.0" encoding="UTF-8"?>
<?xml-stylesheet type="text/xsl" href="configuration.xsl"?>
<!-- ours -->
<configuration>
  <property>
    <name>
      fs.default.name
    </name>
    <value>hdfs://é/<![CDATA[&]]>&amp;</value>
    <description>The <b>main</b> cluster</description>
  </property>
  <property><name>empty</name><value></value></property>
</configuration>
`
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(clean, "UTF-8", "UTF-16", 1))
	if err != nil {
		t.Fatal(err)
	}
	for form, text := range map[string]string{
		"clean":       clean,
		"CRLF":        strings.ReplaceAll(clean, "\n", "\r\n"),
		"BOM":         "\ufeff" + clean,
		"empty lines": "\n\n" + clean + "\n\n",
		"UTF-16":      wide,
		"Latin-1":     strings.NewReplacer("UTF-8", "ISO-8859-1", "é", "\xe9").Replace(clean),
		"attributes":  configuration(`<property name="fs.defaultFS" value="hdfs://é/&amp;&amp;"/>`),
	} {
		c := New()
		err := c.LoadSiteFiles(folderOf(t, map[string]string{"core-site.xml": text, "yarn-site.xml": "<configuration/>"}))
		if got := c.Get(DefaultFS, ""); err != nil || got != "hdfs://é/&&" || len(c.Names()) != 1 {
			t.Errorf("%s: %q among %q, %v", form, got, c.Names(), err)
		}
	}
}

func TestPrecedenceOfFiles(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"core-site.xml": configuration(`<property><name>final</name><value>core</value><final>true</final></property>
			<property name="site" value="core"/><property name="job" value="core"/>
			<xi:include href="more.xml"/>
			<xi:include href="absent.xml"><xi:fallback><property name="fallback" value="yes"/></xi:fallback></xi:include>`),
		"more.xml":        configuration(`<property name="included" value="yes"/>`),
		"mapred-site.xml": configuration(`<property name="final" value="mapred"/><property name="site" value="mapred"/>`),
		"job.xml":         configuration(`<property name="final" value="job"/><property name="job" value="job"/><property name="set" value="job"/>`),
	})
	c := confOf("set", "set")
	if err := c.LoadSiteFiles(dir); err != nil {
		t.Fatal(err)
	}
	if err := c.LoadFile(filepath.Join(dir, "job.xml")); err != nil {
		t.Fatal(err)
	}
	clone := c.Clone()
	clone.Unset("site")
	clone.Set("included", "no")
	for name, want := range map[string]string{"final": "core", "site": "mapred", "job": "job", "set": "set", "included": "yes", "fallback": "yes"} {
		if got := c.Get(name, ""); got != want {
			t.Errorf("%s = %q, want %q", name, got, want)
		}
	}
	if _, set := clone.Lookup("site"); set || !slices.Equal(c.Explicit(), []string{"job", "set"}) {
		t.Errorf("clone has %q; explicit are %q", clone.Names(), c.Explicit())
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	for _, c := range []struct {
		text, want string
		reason     failure.Reason
	}{
		{"<configuration>\n<property>", "line 2", failure.InvalidJob},
		{"", "is empty", failure.InvalidJob},
		{"\ufeff\r\n", "is empty", failure.InvalidJob},
		{"a=b", "<configuration>", failure.InvalidJob},
		{"<html/>", "<configuration>", failure.InvalidJob},
		{configuration("<property><value>pass&hidden</value></property>"), "&amp;", failure.InvalidJob},
		{`<!DOCTYPE configuration [<!ENTITY a "b">]><configuration>&a;</configuration>`, "DTD", failure.InvalidJob},
		{`<configuration/><!-- fine --><property name="lost" value="1"/>`, "follows </configuration>", failure.InvalidJob},
		{configuration(strings.Repeat("<a/>", maxTags)), "tags", failure.LimitExceeded},
		{configuration(`<xi:include href="absent.xml"/>`), "absent.xml", failure.InvalidJob},
		{configuration(`<xi:include href="job.xml"/>`), "includes 16 deep", failure.LimitExceeded},
		{strings.Repeat(" ", maxFileBytes+1), "16 MiB", failure.LimitExceeded},
	} {
		dir := folderOf(t, map[string]string{"job.xml": c.text})
		err := New().LoadFile(filepath.Join(dir, "job.xml"))
		if failure.ReasonOf(err) != c.reason || !strings.Contains(err.Error(), c.want) ||
			!strings.Contains(err.Error(), dir) || strings.Contains(err.Error(), "hidden") {
			t.Errorf("%.60q: %v", c.text, err)
		}
	}
}
