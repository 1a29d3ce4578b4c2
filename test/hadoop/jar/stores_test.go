//go:build hadoop

package jar

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

func newServers(t *testing.T) *servers.Group {
	t.Helper()
	group, err := servers.NewGroup(servers.Loopback)
	must(t, err)
	t.Cleanup(func() { _ = group.Close() })
	return group
}

func TestJarOnSecureHDFSOutlivesItsTicket(t *testing.T) {
	t.Parallel()
	group := newServers(t)
	kdc, err := group.StartKDC()
	must(t, err)
	hdfs, err := group.StartHDFS(servers.HDFSOptions{KDC: kdc})
	must(t, err)
	keytab, err := kdc.AddPrincipal("etl", "-maxlife", "12s", "-maxrenewlife", "0s")
	must(t, err)

	d := newDesk(t, files{"night/in/a": "user\nrecords\nbytes\nfile stop\n", "night/stop": "words"})
	d.put(files{"night/app.jar": string(built.application)})
	_, err = hdfs.Shell("-put", "file:"+strings.ReplaceAll(d.path("night"), " ", "%20"), "/night")
	must(t, err)
	d.env = append(d.env, "HADOOP_CONF_DIR="+hdfs.ConfDir, "KRB5_CONFIG="+kdc.Config)
	login := " -Dlifeboat.kerberos.principal=etl@" + servers.Realm + " -Dlifeboat.kerberos.keytab="

	// Idle connections close, so the task needs a ticket again after its wait.
	o := d.succeeds("jar" + login + keytab + " -Dipc.client.connection.maxidletime=500 -Dhadoop.kerberos.min.seconds.before.relogin=1" +
		" -Dseconds=14 -files hdfs:///night/stop hdfs:///night/app.jar app.Driver LooksUpLater /night/in /out")
	if strings.Contains(o.Stderr, "not used again") {
		t.Errorf("opening HDFS cost a worker:\n%s", o.Stderr)
	}
	d.wantIn(o.Stderr, "HDFS: Number of bytes read=29\n", "HDFS: Number of bytes written=44\n", "Bytes Read=29\n", "Bytes Written=44\n")
	got, err := hdfs.Shell("-cat", "/out/*")
	if want := "bytes\t29\nfile stop\twords\nrecords\t2\nuser\tetl\n"; err != nil || got != want {
		t.Errorf("the output is %q, %v; want %q", got, err, want)
	}

	d.fails("jar"+login+hdfs.Keytab+" app.jar app.Driver Pairs /night/in /other", failure.LoginRefused, "etl@")
}

func TestJarAndFilesOnS3NeedNoConnector(t *testing.T) {
	t.Parallel()
	store, err := newServers(t).StartS3()
	must(t, err)
	d := newDesk(t, files{"in/a": "file stop\n", "s3.xml": store.Site.XML()})
	for key, content := range (files{"app.jar": string(built.application), "stop-v2": "words"}) {
		_, err := store.Client.PutObject(t.Context(), &s3.PutObjectInput{
			Bucket: aws.String(servers.Bucket), Key: aws.String(key), Body: strings.NewReader(content),
		})
		must(t, err)
	}
	const bucket = "s3a://" + servers.Bucket
	d.succeeds("jar -conf s3.xml -files " + bucket + "/stop-v2#stop " + bucket + "/app.jar app.Driver LooksUp in out")
	d.want(files{"out/part-r-00000": "file stop\twords\n"})

	// The job's own data does need it.
	d.fails("jar -conf s3.xml app.jar app.Driver Pairs "+bucket+"/in other", failure.NeedsJava, "hadoop-aws")
}
