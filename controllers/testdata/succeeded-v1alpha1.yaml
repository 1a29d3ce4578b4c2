# A finished job as the first release stored it. Later releases must leave it alone.
apiVersion: lifeboat.dev/v1alpha1
kind: MapReduceJob
metadata:
  creationTimestamp: "2026-12-25T21:20:18Z"
  generation: 1
  name: daily-words
  namespace: etl
  resourceVersion: "1635"
  uid: cb7d0cad-14b4-4968-ae82-463d344214c3
spec:
  backoffLimit: 2
  builtin:
    name: wordcount
  conf:
    mapreduce.output.fileoutputformat.compress: "true"
  disruptionLimit: 10
  input:
  - /data/in
  mapParallelism: 2
  output: /data/out
  outputPolicy: ErrorIfExists
  placement: Local
  pod:
    resources:
      limits:
        memory: 256Mi
    volumeMounts:
    - mountPath: /data
      name: data
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: data
  reducers: 2
  rerun: "1"
  retryPolicy: Always
  scratch:
    sizeLimit: 1Gi
  startDeadlineSeconds: 600
status:
  attempt: 1
  completionTime: "2026-12-25T21:20:23Z"
  conditions:
  - lastTransitionTime: "2026-12-25T21:20:23Z"
    message: The output is in file:/data/out
    observedGeneration: 1
    reason: Succeeded
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-25T21:20:23Z"
    message: The output is in file:/data/out
    observedGeneration: 1
    reason: Succeeded
    status: "True"
    type: Complete
  - lastTransitionTime: "2026-12-25T21:20:23Z"
    message: The output is in file:/data/out
    observedGeneration: 1
    reason: Succeeded
    status: "True"
    type: Finished
  counters:
    Map-Reduce Framework:
      Combine input records: 6
      Combine output records: 4
      Map input records: 1
      Map output records: 6
      Reduce input groups: 4
      Reduce input records: 4
      Reduce output records: 4
      Spilled Records: 0
  engine: Go
  jobs: 1
  maps:
    done: 1
    progress: 100%
    tasks: 1
    workers: 1
  observedGeneration: 1
  phase: Succeeded
  placement: Local
  podName: daily-words-300378-1
  reduces:
    done: 2
    progress: 100%
    tasks: 2
    workers: 2
  run: c5d1a3f2c8f71227
  startTime: "2026-12-25T21:20:18Z"
  workBegun: true
