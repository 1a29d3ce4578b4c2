package convert

import (
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

func (c *converter) shapePod(options Options, env []string) error {
	pod := &c.spec.Pod
	pod.Image = options.Image
	if options.CPUs != "" {
		cpus, err := resource.ParseQuantity(options.CPUs)
		if err != nil || cpus.Sign() <= 0 {
			return invalid("--cpus: %q is not a number of CPUs such as 4 or 500m", options.CPUs)
		}
		c.limit(corev1.ResourceCPU, cpus)
	}
	for i, text := range options.Claims {
		claim, dir, _ := strings.Cut(text, ":")
		if claim == "" || !path.IsAbs(dir) {
			return invalid("--claim: %q is not CLAIM:/PATH", text)
		}
		c.mount(path.Clean(dir), v1alpha1.Volume{
			Name: fmt.Sprint("claim-", i), PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim},
		})
	}
	for _, assignment := range env {
		name, value, _ := strings.Cut(assignment, "=")
		if c.isCredential(name, value) {
			c.fromSecret(name, []byte(value), false)
		} else {
			pod.Env = append(pod.Env, corev1.EnvVar{Name: name, Value: value})
		}
	}
	return nil
}

// limit sets a limit, which Kubernetes also takes as the request.
func (c *converter) limit(name corev1.ResourceName, amount resource.Quantity) {
	if c.spec.Pod.Resources.Limits == nil {
		c.spec.Pod.Resources.Limits = corev1.ResourceList{}
	}
	c.spec.Pod.Resources.Limits[name] = amount
}

func (c *converter) mount(dir string, volume v1alpha1.Volume) {
	c.spec.Pod.Volumes = append(c.spec.Pod.Volumes, volume)
	c.spec.Pod.VolumeMounts = append(c.spec.Pod.VolumeMounts, corev1.VolumeMount{Name: volume.Name, MountPath: dir})
}

func (c *converter) hasVariable(name string) bool {
	return slices.ContainsFunc(c.spec.Pod.Env, func(v corev1.EnvVar) bool { return v.Name == name })
}

// mounted reports whether a local path lies on one of the pod's volumes.
func (c *converter) mounted(name string) bool {
	return slices.ContainsFunc(c.spec.Pod.VolumeMounts, func(mount corev1.VolumeMount) bool {
		_, ok := local.Path(name).Rel(local.Path(mount.MountPath))
		return ok
	})
}

// checkPaths notes the data that a pod could not reach, and sees to it that
// HDFS knows the pod by the name that it knows the caller by.
func (c *converter) checkPaths() error {
	fs, err := router.Open(c.settings)
	if err != nil {
		return err
	}
	defer fs.Close()
	usesHadoop := c.spec.Hadoop != nil && c.spec.Hadoop.ConfigMapRef != nil
	// Site files that are only in the cluster may give these paths another store.
	_, knowsDefault := c.conf.Lookup(conf.DefaultFS)
	knowsDefault = knowsDefault || !c.siteIsInCluster()
	for _, name := range conf.SplitPathArgument(strings.Join(append(slices.Clone(c.spec.Input), c.spec.Output), ",")) {
		resolved, err := fs.Resolve(name)
		if err != nil {
			return err
		}
		usesHadoop = usesHadoop || resolved.Scheme == "hdfs"
		if resolved.Scheme == local.Scheme && !c.mounted(resolved.Name) && (knowsDefault || strings.HasPrefix(name, "file:")) {
			c.note("Some paths are on this machine. `lifeboat run` can use them; a pod needs absolute paths on a volume (--claim CLAIM:/PATH).")
		}
	}
	if jar := c.spec.Jar; jar != nil {
		usesHadoop = usesHadoop || strings.Contains(strings.Join(append([]string{jar.URI, c.conf.Get(conf.DefaultFS, "")}, jar.Args...), " "), "hdfs:")
	}
	if script := c.spec.Script; script != nil {
		usesHadoop = usesHadoop || strings.Contains(c.conf.Get(conf.DefaultFS, "")+strings.Join(script.Command, " "), "hdfs:")
	}
	const userVariable = "HADOOP_USER_NAME"
	// A class says who its jobs are, and a variable of the job would override that.
	if usesHadoop && c.options.Class == "" && (c.spec.Hadoop == nil || c.spec.Hadoop.Kerberos == nil) && !c.hasVariable(userVariable) {
		user, err := storage.User(c.settings)
		if err != nil {
			return err
		}
		c.spec.Pod.Env = append(c.spec.Pod.Env, corev1.EnvVar{Name: userVariable, Value: user})
	}
	return nil
}
