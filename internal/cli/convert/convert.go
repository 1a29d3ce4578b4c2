// Package convert turns a Hadoop command line into a MapReduceJob or a
// MapReduceSchedule, and the objects that it needs.
package convert

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

// Options are what a Hadoop command line cannot say. All may be empty.
type Options struct {
	Name, Namespace string
	// NameSuffix is added to a name that was not given.
	NameSuffix  string
	Image, CPUs string
	// Claims holds CLAIM:/PATH for each PersistentVolumeClaim to mount.
	Claims []string
	// Schedule is a cron expression, which asks for a MapReduceSchedule in TimeZone.
	Schedule, TimeZone string
	// Class names a MapReduceClass, which then says how the job reaches Hadoop.
	Class string
	// HadoopConfigMap holds the site files, in place of those on this machine.
	HadoopConfigMap string
	// Principal logs in with the keytab in KeytabSecret, which is NAME[:KEY].
	Principal, KeytabSecret string
	// Flags holds Lifeboat's own flags, as they would follow a verb.
	Flags []string
	// Repeatable lets a script that has begun be run again.
	Repeatable bool
	// Upload lets a file that fits no ConfigMap be copied to UploadDir, whose
	// default is in the user's home on the default file system.
	Upload    bool
	UploadDir string
}

// A Result is a converted command.
type Result struct {
	Job *v1alpha1.MapReduceJob
	// Schedule, if there is one, takes the place of Job in the manifest.
	Schedule   *v1alpha1.MapReduceSchedule
	ConfigMaps []*corev1.ConfigMap
	// Secret holds the credentials that were taken out, or is nil. A key that
	// the command only refers to, and this shell lacks, has a nil value.
	Secret *corev1.Secret
	// Notes say what a person must still see to.
	Notes []string
}

type converter struct {
	Result
	options Options
	spec    *v1alpha1.MapReduceJobSpec
	// conf holds the site files, and the properties that have no field yet.
	conf     *conf.Conf
	settings *settings.Settings
	// scrubber is made when it is first needed.
	scrubber *strings.Replacer
}

// Convert converts command, such as `hadoop jar app.jar in out`. It reads the
// local files that the command names, and the site files.
func Convert(command []string, options Options) (*Result, error) {
	c, err := convert(command, options)
	if err != nil {
		return nil, err
	}
	if _, named := c.conf.Lookup(conf.JobName); named || options.Name != "" || options.NameSuffix != "" {
		return &c.Result, nil
	}
	// Many jobs share a program's name, and in a cluster one would replace the other.
	// The name is part of every object, so the digest needs a conversion of its own.
	work, err := json.Marshal([]any{c.spec, c.ConfigMaps})
	if err != nil {
		return nil, err
	}
	options.NameSuffix = fmt.Sprintf("-%.4x", sha256.Sum256(work))
	return Convert(command, options)
}

func convert(command []string, options Options) (*converter, error) {
	if at := slices.IndexFunc(command, func(word string) bool { return !utf8.ValidString(word) }); at >= 0 {
		return nil, invalid("word %d of the command is not UTF-8, which is all that a manifest can hold", at+1)
	}
	line, err := grammar.ReadCommand(command)
	if err != nil {
		return nil, err
	}
	job := &v1alpha1.MapReduceJob{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.Kind},
		ObjectMeta: metav1.ObjectMeta{Namespace: options.Namespace},
		Spec:       v1alpha1.MapReduceJobSpec{ClassName: options.Class},
	}
	c := &converter{Result: Result{Job: job}, options: options, spec: &job.Spec, conf: conf.New()}
	siteDir := cmp.Or(line.SiteDir, conf.SiteDir())
	for _, step := range []func() error{
		func() error {
			if siteDir == "" {
				return nil
			}
			return c.conf.LoadSiteFiles(siteDir)
		},
		func() error { _, err := cmdline.ParseInto(c.conf, options.Flags); return err },
		func() error { return c.readProgram(line.Verb, line.Args) },
		c.readSettings,
		func() error { return c.name(options) },
		func() error { return c.shapePod(options, line.Env) },
		func() error { c.carryEnvironment(siteDir); return nil },
		func() error { return c.connectHadoop(options, siteDir) },
		func() error { return conf.CheckOutputName(c.spec.Output) },
		c.checkPaths,
		c.shipFiles,
		c.checkNameNode,
		c.moveProperties,
		func() error { return jobspec.Validate(job.DeepCopy()) },
		c.makeSchedule,
	} {
		if err := step(); err != nil {
			return nil, failure.Default(failure.InvalidJob, err)
		}
	}
	return c, nil
}

func invalid(format string, args ...any) error {
	return failure.New(failure.InvalidJob, format, args...)
}

func (c *converter) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.Notes, note) {
		c.Notes = append(c.Notes, note)
	}
}

// maxDerivedName leaves a label's 63 characters room for a suffix.
const maxDerivedName = 40

func (c *converter) name(options Options) error {
	if c.Job.Name = options.Name; options.Name == "" {
		name := strings.Join(strings.FieldsFunc(strings.ToLower(c.conf.Get(conf.JobName, c.programName())), isNotAlphanumeric), "-")
		c.Job.Name = cmp.Or(strings.Trim(name[:min(len(name), maxDerivedName)], "-"), "job") + options.NameSuffix
	}
	if problems := validation.IsDNS1123Subdomain(c.Job.Name); len(problems) > 0 {
		return invalid("--name %q: %s", c.Job.Name, problems[0])
	}
	return nil
}

func isNotAlphanumeric(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
}

// objectMeta names an object that belongs to the job.
func (c *converter) objectMeta(role string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: c.Job.Name + "-" + role, Namespace: c.Job.Namespace}
}
