package convert

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	// maxConfigMap is what Kubernetes lets one ConfigMap hold.
	maxConfigMap = 1 << 20
	// shippedDir is where the pod finds the files that a configMapRef cannot
	// describe: jars, archives, and names that are no ConfigMap key.
	shippedDir = "/shipped"
)

// shipFiles turns the lists of files, and the jar, into what a pod can reach.
func (c *converter) shipFiles() (err error) {
	if c.spec.Script != nil {
		if err := c.carryClassPath(); err != nil {
			return err
		}
	} else if c.options.Repeatable {
		return invalid("--repeatable is for scripts; any other job is retried as it is")
	}
	for _, list := range []struct {
		property string
		sources  *[]v1alpha1.FileSource
	}{{conf.CacheFiles, &c.spec.Files}, {conf.CacheArchives, &c.spec.Archives}, {conf.LibJars, &c.spec.LibJars}} {
		if !slices.Contains(c.conf.Explicit(), list.property) {
			continue
		}
		for _, uri := range expand(conf.SplitPaths(c.conf.Get(list.property, ""))) {
			source, err := c.ship(uri, list.property == conf.CacheFiles)
			if err != nil {
				return err
			}
			if source.ConfigMapRef == nil || !slices.ContainsFunc(*list.sources, func(s v1alpha1.FileSource) bool { return s.ConfigMapRef != nil }) {
				*list.sources = append(*list.sources, source)
			}
		}
		c.conf.Unset(list.property)
	}
	if jar := c.spec.Jar; jar != nil {
		source, err := c.ship(jar.URI, false)
		jar.URI, _, _ = strings.Cut(source.URI, "#")
		return err
	}
	return nil
}

// expand replaces the local globs that match something.
func expand(uris []string) (expanded []string) {
	for _, uri := range uris {
		matches, _ := filepath.Glob(conf.LocalFile(uri))
		if !strings.HasPrefix(uri, "file:") || len(matches) == 0 {
			expanded = append(expanded, uri)
			continue
		}
		for _, match := range matches {
			expanded = append(expanded, "file://"+match)
		}
	}
	return expanded
}

// ship puts a local file in a ConfigMap if it can. A plain file, as opposed to
// an archive or a jar, needs no volume of its own.
func (c *converter) ship(uri string, plain bool) (v1alpha1.FileSource, error) {
	asItIs := v1alpha1.FileSource{URI: uri}
	name, alias, _ := strings.Cut(uri, "#")
	if name = conf.LocalFile(name); !strings.HasPrefix(uri, "file:") || c.mounted(name) {
		return asItIs, nil
	}
	alias = cmp.Or(alias, filepath.Base(name))
	role := "shipped"
	if plain && len(validation.IsConfigMapKey(alias)) == 0 {
		role = "files"
	}
	info, err := os.Stat(name)
	switch {
	case err != nil && c.spec.Pod.Image != "":
		c.note("%s is not on this machine, so the image must hold it.", name)
		return asItIs, nil
	case err != nil:
		return asItIs, failure.New(failure.InputMissing, "cannot ship a file, and no --claim or --image may hold it: %w", err)
	case !info.Mode().IsRegular() || c.sizeOf(role)+int(info.Size()) > maxConfigMap:
		if c.options.Upload && info.Mode().IsRegular() {
			if uri, err := c.upload(name, alias); uri != "" || err != nil {
				return v1alpha1.FileSource{URI: uri}, err
			}
		}
		c.note("%s does not fit in a ConfigMap (plain files, 1 MiB in all). For a pod, give --upload-to, or put it on hdfs:, s3a: or a --claim, or in an --image.", name)
		return asItIs, nil
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return asItIs, failure.OfDisk(err)
	}
	if role == "shipped" {
		return v1alpha1.FileSource{URI: c.shipMounted(filepath.Base(name), alias, content)}, nil
	}
	files := c.configMap(role)
	if earlier, taken := stored(files, alias); taken && earlier != string(content) {
		return asItIs, invalid("two different files are shipped as %s", alias)
	}
	store(files, alias, content)
	return v1alpha1.FileSource{ConfigMapRef: &v1alpha1.ConfigMapReference{Name: files.Name}}, nil
}

// shipMounted returns the file's URI in the pod. The key keeps the file's
// ending, by which an archive is known.
func (c *converter) shipMounted(base, alias string, content []byte) string {
	shipped := c.configMap("shipped")
	if !c.mounted(shippedDir) {
		c.mount(shippedDir, v1alpha1.Volume{Name: "shipped", ConfigMap: &corev1.ConfigMapVolumeSource{
			LocalObjectReference: corev1.LocalObjectReference{Name: shipped.Name},
		}})
	}
	key := base
	if _, taken := stored(shipped, key); taken || len(validation.IsConfigMapKey(key)) > 0 {
		key = fmt.Sprint(len(shipped.Data)+len(shipped.BinaryData), ".", strings.Join(strings.FieldsFunc(base, isNotAlphanumeric), "."))
	}
	store(shipped, key, content)
	if alias == key {
		return path.Join(shippedDir, key)
	}
	return path.Join(shippedDir, key) + "#" + alias
}

func (c *converter) findConfigMap(role string) int {
	return slices.IndexFunc(c.ConfigMaps, func(m *corev1.ConfigMap) bool { return m.Name == c.objectMeta(role).Name })
}

// configMap returns the job's ConfigMap for role, which it makes on first use.
func (c *converter) configMap(role string) *corev1.ConfigMap {
	if c.findConfigMap(role) < 0 {
		c.ConfigMaps = append(c.ConfigMaps, &corev1.ConfigMap{
			TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"}, ObjectMeta: c.objectMeta(role),
			Data: map[string]string{}, BinaryData: map[string][]byte{},
		})
	}
	return c.ConfigMaps[c.findConfigMap(role)]
}

func (c *converter) sizeOf(role string) int {
	if at := c.findConfigMap(role); at >= 0 {
		return c.ConfigMaps[at].Size()
	}
	return 0
}

func store(configMap *corev1.ConfigMap, key string, content []byte) {
	if utf8.Valid(content) {
		configMap.Data[key] = string(content)
	} else {
		configMap.BinaryData[key] = content
	}
}

func stored(configMap *corev1.ConfigMap, key string) (string, bool) {
	text, isText := configMap.Data[key]
	binary, isBinary := configMap.BinaryData[key]
	return text + string(binary), isText || isBinary
}
