package kerberos

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// IsRequired reports whether the site files ask for Kerberos.
func IsRequired(c *conf.Conf) bool {
	return strings.EqualFold(strings.TrimSpace(c.Get("hadoop.security.authentication", "")), "kerberos")
}

// User returns Hadoop's name for whoever the job logs in as, by its keytab or by
// kinit. It is empty if there is no such login.
func User(job *settings.Settings) string {
	if job.Principal == "" && !IsRequired(job.Conf) {
		return ""
	}
	principal, defaultRealm := job.Principal, ""
	// A login reports what is wrong with these files. A name can do without them.
	if p, err := readProfile(); err == nil {
		defaultRealm = p.sections["libdefaults"]["default_realm"]
		if principal == "" {
			if cache, err := p.loadCache(); err == nil {
				principal = cache.GetClientPrincipalName().PrincipalNameString() + "@" + cache.GetClientRealm()
			}
		}
	}
	return shortName(principal, defaultRealm, job.Get("hadoop.security.auth_to_local", ""))
}

// shortName applies the first of the auth_to_local rules that matches. Each is DEFAULT
// or RULE:[PARTS:FORMAT](FILTER)s/FROM/TO/g/L, of which only the bracket is required.
func shortName(principal, defaultRealm, rules string) string {
	name, realm, hasRealm := strings.Cut(principal, "@")
	if !hasRealm {
		realm = defaultRealm
	}
	parts := strings.Split(name, "/")
	syntax := regexp.MustCompile(`DEFAULT|RULE:\[(\d*):([^\]]*)\](?:\(([^)]*)\))?(?:s/([^/]*)/([^/]*)/(g)?)?/?(L)?`)
	reference := regexp.MustCompile(`\$(\d)`)
	for _, rule := range syntax.FindAllStringSubmatch(rules, -1) {
		count, format, filter, from, to, everywhere, lower := rule[1], rule[2], rule[3], rule[4], rule[5], rule[6] != "", rule[7] != ""
		if rule[0] == "DEFAULT" && realm == defaultRealm {
			break
		}
		if count != strconv.Itoa(len(parts)) {
			continue
		}
		text := reference.ReplaceAllStringFunc(format, func(n string) string {
			return append([]string{realm}, parts...)[min(int(n[1]-'0'), len(parts))]
		})
		if matches, _ := regexp.MatchString("^(?:"+filter+")$", text); !matches && filter != "" {
			continue
		}
		if pattern, err := regexp.Compile(from); err == nil && from != "" {
			to = reference.ReplaceAllString(to, "$${$1}")
			if everywhere {
				text = pattern.ReplaceAllString(text, to)
			} else if at := pattern.FindStringSubmatchIndex(text); at != nil {
				text = text[:at[0]] + string(pattern.ExpandString(nil, to, text, at)) + text[at[1]:]
			}
		}
		if lower {
			return strings.ToLower(text)
		}
		return text
	}
	return parts[0]
}
