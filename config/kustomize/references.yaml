nameReference:
  - kind: ConfigMap
    version: v1
    fieldSpecs:
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/files/configMapRef/name}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/archives/configMapRef/name}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/libJars/configMapRef/name}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/hadoop/configMapRef/name}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/env/valueFrom/configMapKeyRef/name}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/envFrom/configMapRef/name}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/volumes/configMap/name}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/volumes/projected/sources/configMap/name}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/hadoop/configMapRef/name}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/env/valueFrom/configMapKeyRef/name}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/envFrom/configMapRef/name}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/volumes/configMap/name}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/volumes/projected/sources/configMap/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/files/configMapRef/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/archives/configMapRef/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/libJars/configMapRef/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/hadoop/configMapRef/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/env/valueFrom/configMapKeyRef/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/envFrom/configMapRef/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/volumes/configMap/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/volumes/projected/sources/configMap/name}
  - kind: Secret
    version: v1
    fieldSpecs:
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/hadoop/kerberos/keytabSecretKeyRef/name}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/env/valueFrom/secretKeyRef/name}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/envFrom/secretRef/name}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/imagePullSecrets/name}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/volumes/secret/secretName}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/volumes/projected/sources/secret/name}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/volumes/csi/nodePublishSecretRef/name}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/hadoop/kerberos/keytabSecretKeyRef/name}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/env/valueFrom/secretKeyRef/name}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/envFrom/secretRef/name}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/imagePullSecrets/name}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/volumes/secret/secretName}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/volumes/projected/sources/secret/name}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/volumes/csi/nodePublishSecretRef/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/hadoop/kerberos/keytabSecretKeyRef/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/env/valueFrom/secretKeyRef/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/envFrom/secretRef/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/imagePullSecrets/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/volumes/secret/secretName}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/volumes/projected/sources/secret/name}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/volumes/csi/nodePublishSecretRef/name}
  - kind: PersistentVolumeClaim
    version: v1
    fieldSpecs:
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/scratch/claimName}
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/volumes/persistentVolumeClaim/claimName}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/scratch/claimName}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/volumes/persistentVolumeClaim/claimName}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/scratch/claimName}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/volumes/persistentVolumeClaim/claimName}
  - kind: ServiceAccount
    version: v1
    fieldSpecs:
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/serviceAccountName}
      - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/serviceAccountName}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/serviceAccountName}
  - kind: MapReduceClass
    group: lifeboat.dev
    fieldSpecs:
      - {group: lifeboat.dev, kind: MapReduceJob, path: spec/className}
      - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/className}
images:
  - {group: lifeboat.dev, kind: MapReduceJob, path: spec/pod/image}
  - {group: lifeboat.dev, kind: MapReduceClass, path: spec/pod/image}
  - {group: lifeboat.dev, kind: MapReduceSchedule, path: spec/jobTemplate/spec/pod/image}
