package jobspec

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A Local is a job made ready to run on this machine.
type Local struct {
	Command []string
	// Wait is the command that must succeed first, if the job has waitFor.
	Wait []string
	// Env holds NAME=value for each variable to add to this process's own.
	Env []string
	// Unused names the fields that bear on the job's files but need a cluster.
	Unused []string
}

// Localize writes the ConfigMaps and the keytab that job needs into the private
// folder dir. The command runs binary, with options after the job's own.
func (m *Manifest) Localize(job *v1alpha1.MapReduceJob, dir, binary string, options []string) (*Local, error) {
	spec := job.Spec.DeepCopy()
	if spec.History != nil {
		spec.History.URI = HistoryFolder(job)
	}
	host := Host{
		Binary:       binary,
		ConfigMapDir: func(name string) string { return filepath.Join(dir, "configmaps", name) },
		Keytab:       filepath.Join(dir, "keytab"),
		Options:      append(Sizing(WorkResources(spec), nil), options...),
	}
	for _, name := range append(ConfigMaps(spec), unmount(spec, host)...) {
		files, err := m.configMap(job.Namespace, name)
		if err == nil {
			err = writeFiles(host.ConfigMapDir(name), files)
		}
		if err != nil {
			return nil, err
		}
	}
	if spec.Hadoop != nil && spec.Hadoop.Kerberos != nil {
		ref := spec.Hadoop.Kerberos.KeytabSecretKeyRef
		keytab, err := valueOf(m.secret, job.Namespace, ref.Name, ref.Key)
		if err == nil {
			err = os.WriteFile(host.Keytab, keytab, 0o600)
		}
		if err != nil {
			return nil, fmt.Errorf("spec.hadoop.kerberos: %w", err)
		}
	}
	env, err := m.environment(job)
	if err != nil {
		return nil, err
	}

	local := &Local{Command: Command(spec, host), Unused: unused(spec)}
	if spec.WaitFor != nil {
		local.Wait = WaitCommand(spec, host, WaitTimeout(spec.WaitFor))
	}
	// A later entry wins, so the job's own variables go last, as in its pod.
	for _, variables := range []map[string]string{Env(spec, host), env} {
		for _, name := range slices.Sorted(maps.Keys(variables)) {
			local.Env = append(local.Env, name+"="+variables[name])
		}
	}
	return local, nil
}

// unmount points the paths that lie on a mounted ConfigMap at host's copy of it,
// and drops that mount from spec. It returns the names of those ConfigMaps.
func unmount(spec *v1alpha1.MapReduceJobSpec, host Host) (names []string) {
	paths := localPaths(spec)
	spec.Pod.VolumeMounts = slices.DeleteFunc(spec.Pod.VolumeMounts, func(mount corev1.VolumeMount) (replaced bool) {
		v := slices.IndexFunc(spec.Pod.Volumes, func(v v1alpha1.Volume) bool {
			return v.Name == mount.Name && v.ConfigMap != nil && v.ConfigMap.Items == nil
		})
		if v < 0 {
			return false
		}
		configMap := spec.Pod.Volumes[v].ConfigMap.Name
		for _, path := range paths {
			if below, err := filepath.Rel(mount.MountPath, strings.TrimPrefix(*path, "file:")); err == nil && filepath.IsLocal(below) {
				*path = "file://" + filepath.Join(host.ConfigMapDir(configMap), mount.SubPath, below)
				names, replaced = append(names, configMap), true
			}
		}
		return replaced
	})
	return names
}

// localPaths returns the fields that may name a file for the job to read in its pod.
func localPaths(spec *v1alpha1.MapReduceJobSpec) (paths []*string) {
	mayBeLocal := func(path string) bool {
		// With site files, a path that has no scheme may well be on HDFS.
		return strings.HasPrefix(path, "file:") || spec.Hadoop == nil || spec.Hadoop.ConfigMapRef == nil
	}
	for i, input := range spec.Input {
		if mayBeLocal(input) {
			paths = append(paths, &spec.Input[i])
		}
	}
	for _, sources := range [][]v1alpha1.FileSource{spec.Files, spec.Archives, spec.LibJars} {
		for i := range sources {
			paths = append(paths, &sources[i].URI)
		}
	}
	if spec.WaitFor != nil {
		for i, path := range spec.WaitFor.Paths {
			if mayBeLocal(path) {
				paths = append(paths, &spec.WaitFor.Paths[i])
			}
		}
	}
	if spec.Jar != nil {
		paths = append(paths, &spec.Jar.URI)
	}
	return paths
}

func unused(spec *v1alpha1.MapReduceJobSpec) []string {
	var fields []string
	if spec.Pod.Image != "" {
		fields = append(fields, "pod.image")
	}
	if len(spec.Pod.VolumeMounts) > 0 {
		fields = append(fields, "pod.volumeMounts")
	}
	if spec.Pod.WorkingDir != "" {
		fields = append(fields, "pod.workingDir")
	}
	if spec.Scratch != nil {
		fields = append(fields, "scratch")
	}
	return fields
}

// environment resolves pod.envFrom and pod.env. A variable whose source is not
// in the manifest keeps the value that this process has, which is how a secret
// stays out of the file.
func (m *Manifest) environment(job *v1alpha1.MapReduceJob) (map[string]string, error) {
	env := map[string]string{}
	for _, from := range job.Spec.Pod.EnvFrom {
		var values map[string][]byte
		var optional *bool
		var err error
		if ref := from.ConfigMapRef; ref != nil {
			optional = ref.Optional
			values, err = m.configMap(job.Namespace, ref.Name)
		} else if ref := from.SecretRef; ref != nil {
			optional = ref.Optional
			values, err = m.secret(job.Namespace, ref.Name)
		}
		if err != nil && !isTrue(optional) {
			return nil, fmt.Errorf("spec.pod.envFrom: %w", err)
		}
		for name, value := range values {
			env[from.Prefix+name] = string(value)
		}
	}
	for _, variable := range job.Spec.Pod.Env {
		value, optional, err := m.variable(job.Namespace, variable)
		if _, inherited := os.LookupEnv(variable.Name); err == nil {
			env[variable.Name] = string(value)
		} else if !inherited && !optional {
			return nil, fmt.Errorf("spec.pod.env: %s is not set in this shell, and %w", variable.Name, err)
		}
	}
	return env, nil
}

func (m *Manifest) variable(namespace string, variable corev1.EnvVar) (value []byte, optional bool, err error) {
	switch from := variable.ValueFrom; {
	case from == nil:
		return []byte(variable.Value), false, nil
	case from.ConfigMapKeyRef != nil:
		value, err = valueOf(m.configMap, namespace, from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Key)
		return value, isTrue(from.ConfigMapKeyRef.Optional), err
	case from.SecretKeyRef != nil:
		value, err = valueOf(m.secret, namespace, from.SecretKeyRef.Name, from.SecretKeyRef.Key)
		return value, isTrue(from.SecretKeyRef.Optional), err
	default:
		return nil, false, failure.New(failure.InvalidJob, "only a pod has its source")
	}
}

func (m *Manifest) configMap(namespace, name string) (map[string][]byte, error) {
	configMap, err := find(m.ConfigMaps, "ConfigMap", namespace, name)
	if err != nil {
		return nil, err
	}
	return merge(configMap.BinaryData, configMap.Data), nil
}

func (m *Manifest) secret(namespace, name string) (map[string][]byte, error) {
	secret, err := find(m.Secrets, "Secret", namespace, name)
	if err != nil {
		return nil, err
	}
	return merge(secret.Data, secret.StringData), nil
}

// find returns the last match, which is the one that kubectl apply would leave.
// An object with no namespace goes wherever the others go.
func find[T metav1.Object](objects []T, kind, namespace, name string) (none T, err error) {
	for _, object := range slices.Backward(objects) {
		if object.GetName() == name && (namespace == "" || cmp.Or(object.GetNamespace(), namespace) == namespace) {
			return object, nil
		}
	}
	return none, failure.New(failure.InputMissing, "the manifest has no %s %q", kind, name)
}

func valueOf(read func(namespace, name string) (map[string][]byte, error), namespace, name, key string) ([]byte, error) {
	values, err := read(namespace, name)
	value, ok := values[key]
	if err == nil && !ok {
		err = failure.New(failure.InputMissing, "%q has no key %q", name, key)
	}
	return value, err
}

func merge(binary map[string][]byte, text map[string]string) map[string][]byte {
	values := map[string][]byte{}
	maps.Copy(values, binary)
	for key, value := range text {
		values[key] = []byte(value)
	}
	return values
}

func writeFiles(dir string, files map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	for key, data := range files {
		// A cluster refuses these keys too, and one could lead out of dir.
		if problems := validation.IsConfigMapKey(key); len(problems) > 0 {
			return failure.New(failure.InvalidJob, "ConfigMap %q: key %q: %s", filepath.Base(dir), key, problems[0])
		}
		if err := os.WriteFile(filepath.Join(dir, key), data, 0o700); err != nil {
			return err
		}
	}
	return nil
}

func isTrue(b *bool) bool { return b != nil && *b }
