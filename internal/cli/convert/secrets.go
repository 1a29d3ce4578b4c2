package convert

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

var (
	// embeddedLogin finds the password in a URL, such as JDBC's.
	embeddedLogin = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)password=[^$]|://[^/@\s]+:[^/@\s]+@`) })
	// envReference finds ${env.NAME}, with the start of a default if it has one.
	envReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{env\.(\w+)(\}|:?-)`) })
)

func (c *converter) isCredential(name, value string) bool {
	if slices.Contains([]string{"", "true", "false"}, strings.ToLower(value)) {
		return false
	}
	// The scrubber knows the names that the team's site files call sensitive.
	if c.scrubber == nil {
		c.scrubber = c.conf.Scrubber()
	}
	return conf.Sensitive(name) || c.scrubber.Replace(value) == conf.Redacted || embeddedLogin().MatchString(value)
}

// hideCredentials takes them out of every setting in the spec.
func (c *converter) hideCredentials() {
	settings := []map[string]string{c.spec.Conf}
	if c.spec.Streaming != nil {
		settings = append(settings, c.spec.Streaming.Env)
	}
	for _, values := range settings {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			values[name] = c.hide(name, values[name])
		}
	}
	if c.spec.Jar != nil {
		c.hideInArgs("jar.args", c.spec.Jar.Args)
	}
	if c.spec.Script != nil {
		c.hideInArgs("script.command", c.spec.Script.Command)
	}
}

func (c *converter) hideInArgs(field string, args []string) {
	before := ""
	for i, arg := range args {
		name, value, isPair := strings.Cut(arg, "=")
		switch {
		case isPair && (before == "-D" || strings.HasPrefix(name, "-D")):
			args[i] = name + "=" + c.hide(strings.TrimPrefix(name, "-D"), value)
		case isPair && conf.Sensitive(name), strings.HasPrefix(before, "-") && conf.Sensitive(before), embeddedLogin().MatchString(arg):
			c.note("%s[%d] looks like a credential, and is in the manifest as typed: only a -D property can come from a Secret.", field, i)
		}
		before = arg
	}
}

// hide returns what stands for a setting's value in the manifest, and gives
// the pod the variables that it refers to.
func (c *converter) hide(name, value string) string {
	for _, match := range envReference().FindAllStringSubmatch(value, -1) {
		if variable := match[1]; !c.hasVariable(variable) {
			var known []byte
			if text, ok := os.LookupEnv(variable); ok {
				known = []byte(text)
			}
			c.fromSecret(variable, known, match[2] != "}")
		}
	}
	onlyRefers := strings.HasPrefix(value, "${") && strings.HasSuffix(value, "}") || envReference().MatchString(value)
	if onlyRefers || !c.isCredential(name, value) {
		return value
	}
	stem := strings.ToUpper(strings.Join(strings.FieldsFunc(name, isNotAlphanumeric), "_"))
	variable := stem
	for n := 2; c.hasVariable(variable); n++ {
		variable = fmt.Sprint(stem, "_", n)
	}
	c.fromSecret(variable, []byte(value), false)
	return "${env." + variable + "}"
}

func (c *converter) fromSecret(variable string, value []byte, optional bool) {
	if c.Secret == nil {
		c.Secret = &corev1.Secret{
			TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}, ObjectMeta: c.objectMeta("secrets"), Data: map[string][]byte{},
		}
	}
	source := &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: c.Secret.Name}, Key: variable}
	if optional {
		source.Optional = &optional
	}
	if value != nil || !optional {
		c.Secret.Data[variable] = value
	}
	c.spec.Pod.Env = append(c.spec.Pod.Env, corev1.EnvVar{Name: variable, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: source}})
}
