//go:build hadoop

package releases_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

// The class path is the image's. A jar counts words from the bucket into it, and DistCp fetches the counts.
func TestJarAndDistCpOnS3A(t *testing.T) {
	jar, group := buildJar(t, testdata(t, "Flaky.java")), newGroup(t, stock)
	bucket, err := group.StartS3()
	must(t, err)
	_, err = bucket.Client.PutObject(t.Context(), &s3.PutObjectInput{Bucket: aws.String(servers.Bucket), Key: aws.String("input"), Body: strings.NewReader(yarnjobs.Input)})
	must(t, err)
	// With a region and one source of credentials, S3A has no cause to ask any other server.
	site := bucket.Site.With(servers.Site{
		"fs.s3a.endpoint.region": "us-east-1", "fs.s3a.aws.credentials.provider": "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
	})
	const root = "s3a://" + servers.Bucket + "/"
	for _, p := range pairsOnS3 {
		t.Run(p.String(), func(t *testing.T) {
			c := newClient(t, p, group, site, "LIFEBOAT_HADOOP_CLASSPATH="+p.jars("client")+"/*:"+p.jars("s3a")+"/*")
			c.start(t, "jar", jar, "Flaky", root+"input", root+p.String()).succeeds(report.JavaRunner)
			part, err := bucket.Client.GetObject(t.Context(), &s3.GetObjectInput{Bucket: aws.String(servers.Bucket), Key: aws.String(p.String() + "/part-r-00000")})
			must(t, err)
			defer part.Body.Close()
			if got, err := io.ReadAll(part.Body); err != nil || string(got) != yarnjobs.Output {
				t.Errorf("the bucket holds %q, %v", got, err)
			}

			distcp, _ := filepath.Glob(p.jars("client") + "/hadoop-distcp-*.jar")
			copied := filepath.Join(t.TempDir(), "copy")
			// The folder as a whole would not do: SeaweedFS goes on listing _temporary for a while after it was deleted.
			c.start(t, "jar", distcp[0], root+p.String()+"/part-r-00000", "file:"+copied).succeeds(report.JavaRunner)
			if got, err := os.ReadFile(copied); err != nil || string(got) != yarnjobs.Output {
				t.Errorf("DistCp fetched %q, %v", got, err)
			}
		})
	}
}
