package s3

import (
	"cmp"
	"maps"
	"net"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// S3's own limits on a multipart upload.
const (
	minPartSize = 5 << 20
	maxPartSize = 5 << 30
	maxParts    = 10_000
)

// bucketSettings are the fs.s3a properties that apply to one bucket.
type bucketSettings struct {
	name                string
	requesterPays, fips bool

	endpoint  string // empty for AWS's own
	region    string
	pathStyle bool
	proxy     *url.URL

	accessKey, secretKey, sessionToken string
	anonymous, instanceMetadata        bool

	encryption    types.ServerSideEncryption
	encryptionKey *string
	acl           types.ObjectCannedACL
	storageClass  types.StorageClass

	blockSize, partSize     int64
	connectTimeout, silence time.Duration
}

// forBucket returns c with the bucket's own settings in place of the general ones.
func forBucket(c *conf.Conf, bucket string) *conf.Conf {
	own := c.Clone()
	for _, name := range c.Names() {
		if rest, ok := strings.CutPrefix(name, "fs.s3a.bucket."+bucket+"."); ok {
			own.Pin("fs.s3a."+rest, c.Get(name, ""))
		}
	}
	return own
}

func option(c *conf.Conf, name string) string { return strings.TrimSpace(c.Get("fs.s3a."+name, "")) }

func readSettings(c *conf.Conf, bucket string) (bucketSettings, error) {
	s := bucketSettings{
		name:          bucket,
		requesterPays: c.Bool("fs.s3a.requester.pays.enabled", false),
		fips:          c.Bool("fs.s3a.endpoint.fips", false),
		pathStyle:     c.Bool("fs.s3a.path.style.access", false),
		acl:           cannedACL(option(c, "acl.default")),
		storageClass:  types.StorageClass(strings.ToUpper(option(c, "create.storage.class"))),
	}
	for _, read := range []func(*conf.Conf) error{
		s.refuseUnsupported, checkCredentialStores, s.readEndpoint, s.readCredentials, s.readEncryption, s.readLimits,
	} {
		if err := read(c); err != nil {
			return bucketSettings{}, err
		}
	}
	return s, nil
}

func (s *bucketSettings) readEndpoint(c *conf.Conf) error {
	s.region = option(c, "endpoint.region")
	if host := option(c, "proxy.host"); host != "" {
		s.proxy = &url.URL{Scheme: "http", Host: net.JoinHostPort(host, cmp.Or(option(c, "proxy.port"), "80"))}
		if c.Bool("fs.s3a.proxy.ssl.enabled", false) {
			s.proxy.Scheme = "https"
		}
		if user := option(c, "proxy.username"); user != "" {
			s.proxy.User = url.UserPassword(user, option(c, "proxy.password"))
		}
	}
	endpoint := option(c, "endpoint")
	if endpoint == "" {
		return nil
	}
	if !strings.Contains(endpoint, "://") {
		scheme := "https://"
		if !c.Bool("fs.s3a.connection.ssl.enabled", true) {
			scheme = "http://"
		}
		endpoint = scheme + endpoint
	}
	parsed, err := url.Parse(endpoint)
	if err != nil || parsed.Host == "" || parsed.User != nil || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return failure.New(failure.InvalidJob, "fs.s3a.endpoint must be a host or an http(s) URL, with no login in it")
	}
	if s.fips && parsed.Host != "s3.amazonaws.com" {
		return failure.New(failure.InvalidJob, "fs.s3a.endpoint.fips chooses the endpoint, so fs.s3a.endpoint cannot be set too")
	}
	// The global endpoint only redirects to a bucket's region.
	if parsed.Host != "s3.amazonaws.com" {
		s.endpoint, s.region = parsed.String(), cmp.Or(s.region, regionIn(parsed.Hostname()))
	}
	return nil
}

// regionIn reads hosts such as s3.eu-west-1.amazonaws.com and s3-eu-west-1.amazonaws.com.
func regionIn(host string) string {
	name, ok := strings.CutSuffix(strings.TrimSuffix(host, ".cn"), ".amazonaws.com")
	if !ok {
		return ""
	}
	name = strings.TrimSuffix(name, ".vpce")
	return strings.TrimPrefix(name[strings.LastIndexByte(name, '.')+1:], "s3-")
}

func (s *bucketSettings) readCredentials(c *conf.Conf) error {
	s.accessKey, s.secretKey, s.sessionToken = secret(c, s.name, "access.key"), secret(c, s.name, "secret.key"), secret(c, s.name, "session.token")
	if (s.accessKey == "") != (s.secretKey == "") {
		return failure.New(failure.InvalidJob, "fs.s3a.access.key and fs.s3a.secret.key must be set together")
	}
	if strings.Contains(s.accessKey+s.secretKey+s.sessionToken, "${") {
		return failure.New(failure.InvalidJob, "an fs.s3a key refers to a variable that is not set")
	}
	providers := c.Strings("fs.s3a.aws.credentials.provider")
	if len(providers) == 0 {
		return nil
	}
	if strings.HasSuffix(providers[0], ".AssumedRoleCredentialProvider") {
		return failure.New(failure.Unsupported,
			"fs.s3a.aws.credentials.provider: AssumedRoleCredentialProvider is not supported; use web identity, or a profile with role_arn")
	}
	s.anonymous = strings.HasSuffix(providers[0], ".AnonymousAWSCredentialsProvider")
	return nil
}

// unsupported lists the settings that change where or how S3A sends a request,
// each with the values that ask for what this client does anyway.
var unsupported = map[string][]string{
	"accesspoint.arn": nil, "accesspoint.required": {"false"}, "access.grants.enabled": {"false"},
	"signing-algorithm": {"AWS4SignerType", "AWSS3V4SignerType"}, "s3.signing-algorithm": {"AWS4SignerType", "AWSS3V4SignerType"},
	"http.signer.enabled": {"false"}, "delegation.token.binding": nil, "encryption.context": nil,
	"s3.client.factory.impl": {"org.apache.hadoop.fs.s3a.DefaultS3ClientFactory"},
}

func (s *bucketSettings) refuseUnsupported(c *conf.Conf) error {
	for _, name := range slices.Sorted(maps.Keys(unsupported)) {
		value := secret(c, s.name, name)
		if value != "" && !slices.ContainsFunc(unsupported[name], func(usual string) bool { return strings.EqualFold(usual, value) }) {
			return failure.New(failure.Unsupported, "fs.s3a.%s is set for the bucket %s, and is not supported", name, s.name)
		}
	}
	return nil
}

func (s *bucketSettings) readLimits(c *conf.Conf) error {
	var errs [3]error
	s.blockSize, errs[0] = c.Size("fs.s3a.block.size", 32<<20)
	s.connectTimeout, errs[1] = c.Timeout("fs.s3a.connection.establish.timeout", 20*time.Second)
	s.silence, errs[2] = c.Timeout("fs.s3a.connection.timeout", time.Minute)
	return cmp.Or(errs[:]...)
}

// cannedACL turns S3A's BucketOwnerFullControl into S3's bucket-owner-full-control.
func cannedACL(name string) types.ObjectCannedACL {
	for _, acl := range types.ObjectCannedACL("").Values() {
		if strings.EqualFold(strings.ReplaceAll(string(acl), "-", ""), name) {
			return acl
		}
	}
	return types.ObjectCannedACL(name)
}
