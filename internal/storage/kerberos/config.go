package kerberos

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jcmturner/gokrb5/v8/config"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// maxIncludeDepth ends files that include each other.
const maxIncludeDepth = 8

// usedDefaults are the [libdefaults] that a login needs. The library refuses values
// of some others that MIT Kerberos allows, such as dns_canonicalize_hostname = fallback.
var usedDefaults = []string{
	"allow_weak_crypto", "canonicalize", "clockskew", "default_realm", "default_tgs_enctypes", "default_tkt_enctypes", "dns_lookup_kdc",
	"forwardable", "noaddresses", "permitted_enctypes", "renew_lifetime", "ticket_lifetime", "udp_preference_limit",
}

// A profile is what a login needs from krb5.conf and the files that it includes.
// The library reads no includes, and panics at a block inside a realm.
type profile struct {
	// sections holds the relations of [libdefaults] and [domain_realm].
	sections map[string]map[string]string
	// realms holds the lines that name each realm's servers.
	realms map[string][]string
}

// Config returns the text of KRB5_CONFIG, else /etc/krb5.conf, with the files that
// it includes in their places.
func Config() (text string, err error) {
	for _, file := range filepath.SplitList(cmp.Or(os.Getenv("KRB5_CONFIG"), "/etc/krb5.conf")) {
		more, err := inline(file, 0)
		if err != nil {
			return "", failure.New(failure.InvalidJob, "the cluster uses Kerberos, which needs a krb5.conf: %v", err)
		}
		text += strings.TrimSuffix(more, "\n") + "\n"
	}
	return text, nil
}

func inline(file string, depth int) (string, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	if depth > maxIncludeDepth {
		return "", fmt.Errorf("%s: includes are nested more than %d deep", file, maxIncludeDepth)
	}
	var text, header string
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\ufeff")) {
		word := append(strings.Fields(line), "")[0]
		if strings.HasPrefix(word, "[") {
			header = line
		}
		if word != "include" && word != "includedir" {
			text += line
			continue
		}
		for _, name := range includedFiles(strings.TrimSpace(strings.TrimSpace(line)[len(word):])) {
			// A missing one is skipped: a pod may get a host's krb5.conf without its folders.
			included, err := inline(name, depth+1)
			if err != nil && !errors.Is(err, os.ErrNotExist) {
				return "", err
			}
			text += included + "\n" + header
		}
	}
	return text, nil
}

// includedFiles returns a file, or those of a folder that are no editor's or package's leftovers.
func includedFiles(path string) (files []string) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return []string{path}
	}
	counts := regexp.MustCompile(`^[\w-]+$|^[^.].*\.conf$`)
	for _, entry := range entries {
		if !entry.IsDir() && counts.MatchString(entry.Name()) {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	return files
}

func readProfile() (*profile, error) {
	p := &profile{sections: map[string]map[string]string{"libdefaults": {}, "domain_realm": {}}, realms: map[string][]string{}}
	text, err := Config()
	var section string
	var blocks []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		name, value, _ := strings.Cut(line, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		switch {
		case line == "" || line[0] == '#' || line[0] == ';':
		case line[0] == '[':
			section, _, _ = strings.Cut(line[1:], "]")
			blocks = nil
		case line[0] == '}':
			blocks = blocks[:max(0, len(blocks)-1)]
		case strings.HasPrefix(value, "{"):
			blocks = append(blocks, name)
		case section == "realms" && len(blocks) == 1 && (name == "kdc" || name == "master_kdc"):
			p.realms[blocks[0]] = append(p.realms[blocks[0]], name+" = "+value)
		case p.sections[section] != nil && len(blocks) == 0:
			// As in MIT Kerberos, the first value of a name counts.
			p.sections[section][name] = cmp.Or(p.sections[section][name], value)
		}
	}
	return p, err
}

func (p *profile) String() string {
	lines := []string{"[libdefaults]"}
	for _, name := range usedDefaults {
		if value := p.sections["libdefaults"][name]; value != "" {
			lines = append(lines, name+" = "+value)
		}
	}
	lines = append(lines, "[realms]")
	for _, realm := range slices.Sorted(maps.Keys(p.realms)) {
		lines = slices.Concat(lines, []string{realm + " = {"}, p.realms[realm], []string{"}"})
	}
	lines = append(lines, "[domain_realm]")
	for _, domain := range slices.Sorted(maps.Keys(p.sections["domain_realm"])) {
		lines = append(lines, domain+" = "+p.sections["domain_realm"][domain])
	}
	return strings.Join(lines, "\n") + "\n"
}

func (p *profile) parse() (*config.Config, error) {
	realms, err := config.NewFromString(p.String())
	if err != nil {
		return nil, failure.New(failure.InvalidJob, "krb5.conf: %v", err)
	}
	return realms, nil
}

// ticketFile returns the file in which kinit leaves its tickets.
func (p *profile) ticketFile() (string, error) {
	cache := cmp.Or(os.Getenv("KRB5CCNAME"), p.sections["libdefaults"]["default_ccache_name"], "/tmp/krb5cc_%{uid}")
	uid := fmt.Sprint(os.Getuid())
	cache = strings.NewReplacer("%{uid}", uid, "%{euid}", uid, "%{TEMP}", os.TempDir()).Replace(cache)
	kind, file, typed := strings.Cut(cache, ":")
	switch usual := "/tmp/krb5cc_" + uid; {
	case !typed || strings.Contains(kind, "/"):
		return cache, nil
	case kind == "FILE":
		return file, nil
	default:
		// Hadoop's own client knows only files, and looks in this one.
		if _, err := os.Stat(usual); err == nil && os.Getenv("KRB5CCNAME") == "" {
			return usual, nil
		}
		return "", fmt.Errorf("the ticket cache %s is no file, so it cannot be read: export KRB5CCNAME=FILE:%s first", cache, usual)
	}
}
