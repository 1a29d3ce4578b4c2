//go:build hadoop

package jar

import (
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
)

func TestDriverGetsTheLaunchersOptions(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"conf/hadoop-env.sh": "echo chatter\r\nexport FROM_SITE=yes\r\nHADOOP_OPTS=\"-Dhdp.version=3.1 -Xmx64g -XX:+UseG1GC $HADOOP_OPTS\"\r\n"})
	d.env = append(d.env, "HADOOP_CONF_DIR=conf", "LC_ALL=de_DE.UTF-8",
		"HADOOP_OPTS=-Dregion=north -Dday=sunday", "HADOOP_CLIENT_OPTS=-Dday=monday  -Duser.timezone=Asia/Tokyo")
	o := d.succeeds("jar app.jar app.Surroundings region day user.timezone hdp.version")
	if want := "region=north\nday=monday\nuser.timezone=Asia/Tokyo\nhdp.version=3.1\nvariable=yes\nlocale=de_DE\nunpacked=true\nmine first=false\n"; o.Stdout != want {
		t.Errorf("the driver saw\n%swant\n%s", o.Stdout, want)
	}
	d.wantIn(o.Stderr, "-Xmx64g in HADOOP_OPTS")

	d.put(files{"conf/hadoop-env.sh": "echo no licence >&2; exit 1\n"})
	d.fails("jar app.jar app.Surroundings", failure.InvalidJob, "hadoop-env.sh", "no licence")
}

func TestLaunchersVariablesOrderTheDriversClassPath(t *testing.T) {
	t.Parallel()
	for variable, want := range map[string]string{
		"HADOOP_CLIENT_SKIP_UNJAR=true":      "unpacked=false\nmine first=false\n",
		"HADOOP_USER_CLASSPATH_FIRST=yes":    "unpacked=true\nmine first=true\n",
		"HADOOP_USE_CLIENT_CLASSLOADER=true": "unpacked=true\nmine first=true\n",
	} {
		d := newDesk(t, files{"lib/mine.jar": string(jars.Entries{"META-INF/maven/com.google.code.gson/gson/pom.properties": nil}.Jar(t))})
		d.env = append(d.env, "HADOOP_CLASSPATH=lib/*", variable)
		d.wantIn(d.succeeds("jar app.jar app.Surroundings").Stdout, want)
	}
}
