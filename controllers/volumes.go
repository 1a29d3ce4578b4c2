package controllers

import (
	"path"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// The schema keeps jobs away from this folder and from volume names that begin lifeboat-.
const (
	scratchDir    = "/lifeboat/scratch"
	configMapsDir = "/lifeboat/configmaps"
	keytabFile    = "/lifeboat/kerberos/keytab"
	copiedBinary  = "/lifeboat/bin/lifeboat"
	binaryVolume  = "lifeboat-bin"
)

// A podDisk is the files that a job's container sees.
type podDisk struct {
	volumes []corev1.Volume
	mounts  []corev1.VolumeMount
	binary  string
	// persistent lists the job's own folders that outlive the pod.
	persistent []string
	// resumable is true when the scratch folder outlives the pod.
	resumable bool
}

func newPodDisk(spec *v1alpha1.MapReduceJobSpec, needsBinary bool) *podDisk {
	disk := &podDisk{binary: imageBinary}
	disk.addJobVolumes(&spec.Pod)
	disk.addScratch(spec.Scratch)
	// The root is read-only, and scripts expect to write here.
	if !slices.ContainsFunc(disk.mounts, func(mount corev1.VolumeMount) bool { return path.Clean(mount.MountPath) == "/tmp" }) {
		disk.add("lifeboat-tmp", "/tmp", corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
	}
	for i, name := range jobspec.ConfigMaps(spec) {
		disk.add("lifeboat-configmap-"+strconv.Itoa(i), configMapDir(name), corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{
			LocalObjectReference: corev1.LocalObjectReference{Name: name},
			DefaultMode:          new(int32(0o555)), // Its keys may be scripts.
		}})
	}
	if spec.Hadoop != nil && spec.Hadoop.Kerberos != nil {
		ref := spec.Hadoop.Kerberos.KeytabSecretKeyRef
		disk.add("lifeboat-keytab", path.Dir(keytabFile), corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{
			SecretName: ref.Name,
			Items:      []corev1.KeyToPath{{Key: ref.Key, Path: path.Base(keytabFile)}},
		}})
	}
	if needsBinary {
		disk.binary = copiedBinary
		disk.add(binaryVolume, path.Dir(copiedBinary), corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
	}
	return disk
}

func (d *podDisk) addJobVolumes(pod *v1alpha1.Pod) {
	d.mounts = slices.Clone(pod.VolumeMounts)
	for _, v := range pod.Volumes {
		d.volumes = append(d.volumes, corev1.Volume{Name: v.Name, VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: v.PersistentVolumeClaim, CSI: v.CSI,
			ConfigMap: v.ConfigMap, Secret: v.Secret, Projected: v.Projected, EmptyDir: v.EmptyDir,
		}})
		for _, mount := range pod.VolumeMounts {
			if mount.Name == v.Name && (v.PersistentVolumeClaim != nil || v.CSI != nil) {
				d.persistent = append(d.persistent, path.Join("/", mount.MountPath))
			}
		}
	}
}

func (d *podDisk) addScratch(scratch *v1alpha1.Scratch) {
	const name = "lifeboat-scratch"
	if scratch == nil {
		scratch = &v1alpha1.Scratch{}
	}
	if scratch.ClaimName == "" {
		d.add(name, scratchDir, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{SizeLimit: scratch.SizeLimit}})
		return
	}
	d.resumable = true
	// A pod that names one claim in two volumes never starts.
	for _, v := range d.volumes {
		if claim := v.PersistentVolumeClaim; claim != nil && claim.ClaimName == scratch.ClaimName {
			d.mounts = append(d.mounts, corev1.VolumeMount{Name: v.Name, MountPath: scratchDir})
			return
		}
	}
	d.add(name, scratchDir, corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: scratch.ClaimName}})
}

func (d *podDisk) add(name, dir string, source corev1.VolumeSource) {
	d.volumes = append(d.volumes, corev1.Volume{Name: name, VolumeSource: source})
	d.mounts = append(d.mounts, corev1.VolumeMount{Name: name, MountPath: dir})
}

// host tells the job's command where things are.
func (d *podDisk) host() jobspec.Host {
	return jobspec.Host{
		Binary:       d.binary,
		ConfigMapDir: configMapDir,
		Keytab:       keytabFile,
		Options: slices.Concat(
			[]string{"--scratch=" + scratchDir},
			jobspec.Property(settings.ResumeProperty, strconv.FormatBool(d.resumable)),
			jobspec.Property(settings.PersistentPathsProperty, conf.JoinPaths(d.persistent)),
		),
	}
}

func configMapDir(name string) string { return path.Join(configMapsDir, name) }
