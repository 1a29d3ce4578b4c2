package convert

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/storage/kerberos"
)

func (c *converter) hadoop() *v1alpha1.Hadoop {
	c.spec.Hadoop = cmp.Or(c.spec.Hadoop, &v1alpha1.Hadoop{})
	return c.spec.Hadoop
}

func (c *converter) connectHadoop(options Options, siteDir string) error {
	if options.Principal != "" {
		secret, key, _ := strings.Cut(options.KeytabSecret, ":")
		c.hadoop().Kerberos = &v1alpha1.Kerberos{
			Principal: options.Principal, KeytabSecretKeyRef: v1alpha1.SecretKeyReference{Name: secret, Key: cmp.Or(key, "keytab")},
		}
	} else if kerberos.IsRequired(c.conf) {
		c.note("This Hadoop cluster uses Kerberos. A pod needs --principal and --keytab-secret to log in.")
	}
	name := options.HadoopConfigMap
	if name == "" && siteDir != "" {
		name = c.configMap("hadoop").Name
		if err := c.copySiteFiles(siteDir); err != nil {
			return err
		}
	}
	if name != "" {
		c.hadoop().ConfigMapRef = &v1alpha1.ConfigMapReference{Name: name}
	}
	return nil
}

func (c *converter) copySiteFiles(dir string) error {
	site := c.configMap("hadoop")
	for _, name := range conf.SiteFiles {
		file := conf.New()
		if err := file.LoadFile(filepath.Join(dir, name)); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		store(site, name, c.rewrite(file))
	}
	if c.hadoop().Kerberos == nil {
		return nil
	}
	krb5, err := os.ReadFile(filepath.Join(dir, "krb5.conf"))
	if errors.Is(err, fs.ErrNotExist) {
		// A pod has none of the files that this machine's may include.
		var text string
		text, err = kerberos.Config()
		krb5 = []byte(text)
	}
	if err != nil {
		return invalid("Kerberos needs a krb5.conf in %s or at KRB5_CONFIG: %w", dir, err)
	}
	store(site, "krb5.conf", krb5)
	return nil
}

// rewrite spells a site file anew, with its includes resolved and without its
// credentials, which comments may hold too.
func (c *converter) rewrite(file *conf.Conf) []byte {
	var properties []conf.Property
	for _, name := range file.Names() {
		value, _ := file.Raw(name)
		// Other references, such as ${env.HADOOP_HOME}, mean the pod's own variables.
		if c.isCredential(name, value) {
			value = c.hide(name, value)
		}
		properties = append(properties, conf.Property{Name: name, Value: value, Final: file.Final(name)})
	}
	return conf.Marshal(properties)
}
