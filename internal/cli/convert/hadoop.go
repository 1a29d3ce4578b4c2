package convert

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/storage/kerberos"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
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
	} else if kerberos.IsRequired(c.conf) && options.Class == "" {
		c.note("This Hadoop cluster uses Kerberos. A pod needs --principal and --keytab-secret to log in.")
	}
	name := options.HadoopConfigMap
	if name == "" && siteDir != "" && options.Class == "" {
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

// siteIsInCluster reports whether the pod gets site files that convert may not have read.
func (c *converter) siteIsInCluster() bool {
	return c.options.Class != "" || c.options.HadoopConfigMap != ""
}

// checkNameNode notes a path such as hdfs:///logs for which the manifest holds
// no NameNode. It is no error, since the namespace's default class may have one.
func (c *converter) checkNameNode() error {
	if c.siteIsInCluster() {
		return nil
	}
	store, err := router.Open(c.settings)
	if err != nil {
		return err
	}
	defer store.Close()
	words := append(slices.Clone(c.spec.Input), c.spec.Output)
	if jar := c.spec.Jar; jar != nil {
		words = slices.Concat(words, []string{jar.URI}, jar.Args)
	}
	if script := c.spec.Script; script != nil {
		words = append(words, script.Command...)
	}
	for _, source := range slices.Concat(c.spec.Files, c.spec.Archives, c.spec.LibJars) {
		words = append(words, source.URI)
	}
	for _, word := range words {
		// A word that is no path, such as a driver's option, needs no NameNode.
		if path, err := store.Resolve(word); err == nil && path.Scheme == "hdfs" && path.Authority == "" {
			c.note("%s names no NameNode, and no site file here sets fs.defaultFS to one. The job will fail unless its namespace has "+
				"a MapReduceClass named default with site files. Set HADOOP_CONF_DIR, or give --hadoop-configmap or --class.", word)
			break
		}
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
