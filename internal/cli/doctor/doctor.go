// Package doctor checks, on a good day, what a fallback will need on a bad one. It
// contacts only what the site files and the command line name.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// impatience leads the options, so that a dead service is a finding and not a wait.
var impatience = []string{"-D", "lifeboat.storage.wait=5s", "-D", "lifeboat.fallback.after=15s"}

// A check is one line of the result.
type check struct {
	name string
	// needs names the checks without which this one would only repeat their finding.
	needs []string
	// run returns what it found, or an error.
	run func(*exam, context.Context) (string, error)
	// cure is for errors whose reason has none in cures.
	cure string
}

var checks = []check{
	{"settings", nil, (*exam).readSettings, "Correct the option, or the file in HADOOP_CONF_DIR."},
	{"scratch", []string{"settings"}, (*exam).openScratch, "Name a writable folder with --scratch."},
	{"login", []string{"settings"}, (*exam).logIn, "Put the cluster's krb5.conf at KRB5_CONFIG."},
	{"folder", []string{"login"}, (*exam).writeInput, "Name a folder that this user may write to."},
	{"hdfs", []string{"login"}, (*exam).reachHDFS, "Check fs.defaultFS and the name services in hdfs-site.xml."},
	{"java", []string{"scratch", "login"}, (*exam).startJava, "Install Java and Hadoop's client, or use the lifeboat-hadoop image."},
	{"versions", []string{"java"}, (*exam).compareVersions, "Use a client of the cluster's major version."},
	{"go engine", []string{"scratch", "folder"}, (*exam).runOnGoEngine, "Streaming jobs will fail here until this is cured."},
	{"java runner", []string{"java", "folder"}, (*exam).runOnJavaRunner, "Jars will fail here until this is cured."},
	{"codecs", []string{"java runner"}, (*exam).readEveryCodec, "Add the codec's jar to HADOOP_CLASSPATH, if jobs read such files."},
	{"yarn", []string{"java", "folder"}, (*exam).runOnYARN, "Placement Auto will not run jobs on YARN until this is cured."},
}

var cures = map[failure.Reason]string{
	failure.LoginRefused:     "Run kinit, or set lifeboat.kerberos.principal and .keytab. For S3, set the access keys.",
	failure.Forbidden:        "Give this user the permission, or run as the jobs' user.",
	failure.DiskFull:         "Free some space, or raise the quota.",
	failure.HDFSUnavailable:  "Start the NameNode and the KDC, or map the paths to a copy with --path-mapping.",
	failure.HDFSSafeMode:     "Have the NameNode leave safe mode.",
	failure.StoreUnavailable: "Check fs.s3a.endpoint and any proxy.",
	failure.YARNUnavailable:  "Start YARN, or check its addresses in yarn-site.xml. Meanwhile placement Auto runs jobs here.",
}

// A notApplicable says why a check has nothing to look at.
type notApplicable string

func (n notApplicable) Error() string { return string(n) }

// An exam holds what earlier checks have found for later ones.
type exam struct {
	*settings.Settings
	// options are passed on to the jobs that the exam runs.
	options    []string
	badOption  error
	conf       *conf.Conf
	folderName string

	scratch, clientVersion string
	fs                     storage.FS
	// folder is the exam's own, inside the user's.
	folder   storage.Path
	cleanups []func() error
}

// Run checks everything, with a line on out for each check. args are options and
// then the folder to work in. It reports whether all that applies has passed.
func Run(ctx context.Context, args []string, out io.Writer) (healthy bool, err error) {
	args = slices.Concat(impatience, args)
	c, rest, badOption := cmdline.Parse(args)
	if badOption == nil && len(rest) != 1 {
		return false, failure.New(failure.InvalidJob, "name one folder to run the test jobs in, after any options")
	}
	e := &exam{conf: c, badOption: badOption, options: args[:len(args)-1], folderName: args[len(args)-1]}
	scrubber, passed := c.Scrubber(), map[string]bool{}
	healthy = true
	for _, check := range checks {
		var found string
		if i := slices.IndexFunc(check.needs, func(name string) bool { return !passed[name] }); i >= 0 {
			err = notApplicable("needs " + check.needs[i])
		} else {
			found, err = check.run(e, ctx)
		}
		verdict := "ok"
		if _, skipped := errors.AsType[notApplicable](err); skipped {
			verdict, found = "skip", err.Error()
		} else if err != nil {
			verdict, healthy = "FAIL", false
			found = strings.TrimRight(err.Error(), ".") + ". " + cmp.Or(cures[failure.ReasonOf(err)], check.cure)
		}
		passed[check.name] = err == nil
		fmt.Fprintf(out, "%-4s  %-11s  %s\n", verdict, check.name, strings.Join(strings.Fields(report.Printable(scrubber.Replace(found))), " "))
	}
	err = context.Cause(ctx)
	for _, cleanup := range slices.Backward(e.cleanups) {
		err = errors.Join(err, cleanup())
	}
	return healthy, err
}
