package convert

import (
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

// carryEnvironment gives the pod what the job gets here from hadoop-env.sh and
// HADOOP_OPTS: system properties, and the variables that site files refer to. The
// script itself would not do, since it names this machine's Java and folders.
func (c *converter) carryEnvironment(siteDir string) {
	if c.options.Class != "" {
		return // The class has the site files, and so must have what they refer to.
	}
	env, err := conf.ReadEnvironment(siteDir)
	if err != nil {
		c.note("Nothing of hadoop-env.sh is carried into the pod: %v.", err)
	}
	var values strings.Builder
	for _, name := range c.conf.Names() {
		value, _ := c.conf.Raw(name)
		values.WriteString(value + "\n")
	}
	for _, match := range envReference().FindAllStringSubmatch(values.String(), -1) {
		name := match[1]
		value, setByScript := env[name]
		switch {
		case !setByScript || c.hasVariable(name):
		case path.IsAbs(value) && (strings.HasSuffix(name, "_HOME") || strings.HasSuffix(name, "_DIR")):
			c.note("hadoop-env.sh sets %s, which is left out because it names a path on this machine.", name)
		default:
			c.setVariable(name, value, c.isCredential(name, value))
		}
	}

	const variable = "HADOOP_OPTS"
	var options, leftOut []string
	properties, isSecret := env.SystemProperties(), false
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		value := properties[name]
		if path.IsAbs(strings.TrimPrefix(value, "file:")) && !strings.Contains(values.String(), "${"+name+"}") {
			leftOut = append(leftOut, "-D"+name)
			continue
		}
		options, isSecret = append(options, "-D"+name+"="+value), isSecret || c.isCredential(name, value)
	}
	if env.Get("HADOOP_CLASSPATH") != "" && !c.hasVariable("HADOOP_CLASSPATH") {
		leftOut = append(leftOut, "HADOOP_CLASSPATH")
	}
	if len(leftOut) > 0 {
		c.note("These settings of Hadoop's launcher name paths on this machine, and are left out: %s. Put what the job needs of them in its image.", strings.Join(leftOut, ", "))
	}
	if len(options) == 0 {
		return
	}
	// What the command line assigns comes last, and so wins.
	at := slices.IndexFunc(c.spec.Pod.Env, func(v corev1.EnvVar) bool { return v.Name == variable })
	if at >= 0 {
		if typed := c.spec.Pod.Env[at]; typed.ValueFrom == nil {
			options = append(options, typed.Value)
		} else {
			options, isSecret = append(options, string(c.Secret.Data[variable])), true
		}
		c.spec.Pod.Env = slices.Delete(c.spec.Pod.Env, at, at+1)
	}
	c.setVariable(variable, strings.Join(options, " "), isSecret)
}

func (c *converter) setVariable(name, value string, isSecret bool) {
	if isSecret {
		c.fromSecret(name, []byte(value), false)
	} else {
		c.spec.Pod.Env = append(c.spec.Pod.Env, corev1.EnvVar{Name: name, Value: value})
	}
}
