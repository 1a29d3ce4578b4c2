package servers

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

// The one account and the one bucket of every S3 server.
const (
	AccessKey = "lifeboat-test"
	SecretKey = "secret-only-for-tests"
	Bucket    = "data"
)

const s3Accounts = `{"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List", "Tagging"],
  "credentials": [{"accessKey": %q, "secretKey": %q}]}]}`

// S3 is a SeaweedFS server.
type S3 struct {
	*Daemon
	Endpoint string
	// Site is what a client needs.
	Site Site
	// Client is AWS's own, for a test to check what Lifeboat did.
	Client *s3.Client
}

// StartS3 starts an S3 server and waits until its bucket takes writes.
func (g *Group) StartS3() (*S3, error) {
	weed, err := Hack("tool", "weed")
	if err != nil {
		return nil, err
	}
	dir, err := g.Folder("s3")
	if err != nil {
		return nil, err
	}
	accounts := filepath.Join(dir, "accounts.json")
	if err := os.WriteFile(accounts, fmt.Appendf(nil, s3Accounts, AccessKey, SecretKey), 0o600); err != nil {
		return nil, err
	}
	address := g.Address()
	cmd := exec.Command(weed, "-logtostderr", "server", "-dir="+dir, "-ip="+g.Host, "-ip.bind="+g.Host,
		"-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=256", "-volume.max=64",
		"-s3", "-s3.config="+accounts, "-s3.port="+Port(address), "-s3.port.iceberg=0",
		"-s3.localSocket="+filepath.Join(dir, "s3.sock"), "-filer.localSocket="+filepath.Join(dir, "filer.sock"))
	for _, flag := range []string{
		"master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc", "s3.port.grpc",
	} {
		cmd.Args = append(cmd.Args, "-"+flag+"="+Port(g.Address()))
	}
	// An empty environment keeps proxies, credentials and settings of the host out.
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "TMPDIR=" + dir, "AWS_EC2_METADATA_DISABLED=true"}

	s := &S3{Endpoint: "http://" + address}
	s.Site = Site{
		"fs.s3a.endpoint":          s.Endpoint,
		"fs.s3a.path.style.access": "true",
		"fs.s3a.access.key":        AccessKey,
		"fs.s3a.secret.key":        SecretKey,
	}
	s.Client = s3.New(s3.Options{
		BaseEndpoint: &s.Endpoint, UsePathStyle: true, Region: "us-east-1",
		Credentials: credentials.NewStaticCredentialsProvider(AccessKey, SecretKey, ""),
		Retryer:     aws.NopRetryer{},
	})
	if s.Daemon, err = g.Daemon("s3", cmd, s.takesWrites); err != nil {
		return nil, err
	}
	return s, s.Start()
}

func (s *S3) takesWrites() error {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if _, err := s.Client.HeadBucket(ctx, &s3.HeadBucketInput{Bucket: aws.String(Bucket)}); err != nil {
		if _, err := s.Client.CreateBucket(ctx, &s3.CreateBucketInput{Bucket: aws.String(Bucket)}); err != nil {
			return err
		}
	}
	_, err := s.Client.PutObject(ctx, &s3.PutObjectInput{
		Bucket: aws.String(Bucket), Key: aws.String(".ready"), Body: strings.NewReader("ready"),
	})
	return err
}
