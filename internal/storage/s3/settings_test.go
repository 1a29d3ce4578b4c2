package s3

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

func read(properties string) (bucketSettings, error) {
	c := conf.New()
	for _, property := range strings.Fields(properties) {
		name, value, _ := strings.Cut(property, "=")
		if !strings.HasPrefix(name, "lifeboat.") && !strings.HasPrefix(name, "fs.s3.") {
			name = "fs.s3a." + name
		}
		c.Set(name, value)
	}
	job, _ := settings.Read(c)
	store, err := New(job, "logs", nil)
	if err != nil {
		return bucketSettings{}, err
	}
	return store.bucketSettings, nil
}

func TestEndpointAndRegion(t *testing.T) {
	for properties, want := range map[string][2]string{
		"":                                        {"", ""},
		"endpoint=s3.amazonaws.com":               {"", ""},
		"endpoint=s3.eu-west-1.amazonaws.com":     {"https://s3.eu-west-1.amazonaws.com", "eu-west-1"},
		"endpoint=s3-eu-west-1.amazonaws.com":     {"https://s3-eu-west-1.amazonaws.com", "eu-west-1"},
		"endpoint=s3.cn-north-1.amazonaws.com.cn": {"https://s3.cn-north-1.amazonaws.com.cn", "cn-north-1"},
		"endpoint=store:9000 connection.ssl.enabled=false":        {"http://store:9000", ""},
		"endpoint=a bucket.logs.endpoint=b endpoint.region=r":     {"https://b", "r"},
		"endpoint=a bucket.logs2.endpoint=b bucket.x.endpoint=c ": {"https://a", ""},
	} {
		if s, err := read(properties); err != nil || [2]string{s.endpoint, s.region} != want {
			t.Errorf("%s: %q in %q, %v; want %q", properties, s.endpoint, s.region, err, want)
		}
	}
}

func TestSettingsOfNewObjects(t *testing.T) {
	s, err := read("acl.default=BucketOwnerFullControl server-side-encryption-algorithm=SSE-KMS encryption.key=alias/k create.storage.class=standard_ia")
	if err != nil || s.acl != "bucket-owner-full-control" || s.encryption != "aws:kms" || *s.encryptionKey != "alias/k" || s.storageClass != "STANDARD_IA" {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestRefusals(t *testing.T) {
	for properties, want := range map[string]failure.Reason{
		"endpoint=https://me:hunter2@store":                                                    failure.InvalidJob,
		"endpoint=ftp://store":                                                                 failure.InvalidJob,
		"secret.key=hunter2":                                                                   failure.InvalidJob,
		"access.key=hunter2 secret.key=${env.NO_SUCH_SECRET}":                                  failure.InvalidJob,
		"lifeboat.s3.part.size=1Mi":                                                            failure.InvalidJob,
		"encryption.algorithm=SSE-C encryption.key=hunter2":                                    failure.Unsupported,
		"bucket.logs.accesspoint.arn=arn:aws:s3:x":                                             failure.Unsupported,
		"signing-algorithm=S3SignerType":                                                       failure.Unsupported,
		"fs.s3.cse.enabled=true":                                                               failure.Unsupported,
		"endpoint.fips=true endpoint=store":                                                    failure.InvalidJob,
		"security.credential.provider.path=jceks://hdfs/keys.jceks":                            failure.Unsupported,
		"encryption.algorithm=SSE-KMS fs.s3.enableServerSideEncryption=true":                   failure.InvalidJob,
		"encryption.algorithm=CSE-KMS":                                                         failure.Unsupported,
		"aws.credentials.provider=org.apache.hadoop.fs.s3a.auth.AssumedRoleCredentialProvider": failure.Unsupported,
	} {
		if _, err := read(properties); failure.ReasonOf(err) != want || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %s and no secret", properties, err, want)
		}
	}
}

func TestEncryptionIsResolvedAsS3ADoes(t *testing.T) {
	const general = "encryption.algorithm=SSE-KMS encryption.key=general "
	for properties, want := range map[string]string{
		general + "bucket.logs.server-side-encryption.key=old":                                       "aws:kms old",
		general + "bucket.logs.server-side-encryption-algorithm=AES256":                              "AES256 ",
		general + "bucket.logs.fs.s3a.encryption.key=long bucket.logs.encryption.key=short":          "aws:kms long",
		general + "bucket.other.encryption.key=other":                                                "aws:kms general",
		"bucket.logs.fs.s3a.server-side-encryption-algorithm=SSE-KMS":                                "aws:kms ",
		"fs.s3.enableServerSideEncryption=true":                                                      "AES256 ",
		"fs.s3.enableServerSideEncryption=true fs.s3.bucket.logs.serverSideEncryption.kms.keyId=emr": "aws:kms emr",
	} {
		if s, err := read(properties); err != nil || string(s.encryption)+" "+aws.ToString(s.encryptionKey) != want {
			t.Errorf("%s: %q with the key %q, %v; want %s", properties, s.encryption, aws.ToString(s.encryptionKey), err, want)
		}
	}
}
