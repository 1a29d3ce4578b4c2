package s3

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// secret looks up a credential or an encryption setting in S3A's order: each of its
// names for the bucket, in the long form and then the short, before any general one.
func secret(c *conf.Conf, bucket string, names ...string) string {
	var own, general []string
	for _, name := range names {
		own = append(own, option(c, "bucket."+bucket+".fs.s3a."+name), option(c, "bucket."+bucket+"."+name))
		general = append(general, option(c, name))
	}
	return cmp.Or(append(own, general...)...)
}

func (s *bucketSettings) readEncryption(c *conf.Conf) error {
	algorithm := strings.ToUpper(secret(c, s.name, "encryption.algorithm", "server-side-encryption-algorithm"))
	key := secret(c, s.name, "encryption.key", "server-side-encryption.key")
	emrfsAlgorithm, emrfsKey := emrfsEncryption(c, s.name)
	switch {
	case algorithm == "" && emrfsAlgorithm != "":
		algorithm, key = emrfsAlgorithm, emrfsKey
	case emrfsAlgorithm != "" && (algorithm != emrfsAlgorithm || key != emrfsKey):
		return failure.New(failure.InvalidJob, "fs.s3a.encryption.* and EMRFS's fs.s3.* ask for different encryption of the bucket %s", s.name)
	}
	switch algorithm {
	case "":
		return nil
	case "AES256":
		s.encryption = types.ServerSideEncryptionAes256
		return nil
	case "SSE-KMS":
		s.encryption = types.ServerSideEncryptionAwsKms
	case "DSSE-KMS":
		s.encryption = types.ServerSideEncryptionAwsKmsDsse
	default:
		return failure.New(failure.Unsupported, "the encryption %s is not supported; fs.s3a.encryption.algorithm may be AES256, SSE-KMS or DSSE-KMS", algorithm)
	}
	if strings.Contains(key, "${") {
		return failure.New(failure.InvalidJob, "fs.s3a.encryption.key refers to a variable that is not set")
	}
	if key != "" {
		s.encryptionKey = &key
	}
	return nil
}

// emrfsEncryption returns, in S3A's terms, what Amazon EMR's own connector is told to do.
func emrfsEncryption(c *conf.Conf, bucket string) (algorithm, key string) {
	get := func(name string) string {
		return strings.TrimSpace(c.Get("fs.s3.bucket."+bucket+"."+name, c.Get("fs.s3."+name, "")))
	}
	switch key = get("serverSideEncryption.kms.keyId"); {
	case strings.EqualFold(get("cse.enabled"), "true"):
		return "of fs.s3.cse.enabled", ""
	case !strings.EqualFold(get("enableServerSideEncryption"), "true"):
		return "", ""
	case key != "":
		return "SSE-KMS", key
	}
	return "AES256", ""
}

// checkCredentialStores refuses a Java keystore that may say how to encrypt, since
// its secrets cannot be read here. Its names can: they are stored as plain text.
func checkCredentialStores(c *conf.Conf) error {
	for _, property := range []string{"fs.s3a.security.credential.provider.path", "hadoop.security.credential.provider.path"} {
		for _, store := range c.Strings(property) {
			_, file, isLocal := strings.Cut(store, "jceks://file/")
			content, err := os.ReadFile("/" + file)
			isHarmless := errors.Is(err, fs.ErrNotExist) || err == nil && !bytes.Contains(content, []byte("encryption"))
			if !isLocal || !isHarmless {
				return failure.New(failure.Unsupported, "%s names %s, which may hold a key to encrypt with, and only Hadoop's own client can read it: "+
					"give any such key as fs.s3a.encryption.key, and set %[1]s to a comma for this job", property, store)
			}
		}
	}
	return nil
}
