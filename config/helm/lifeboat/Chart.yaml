apiVersion: v2
name: lifeboat
description: Keeps Hadoop MapReduce jobs running when Hadoop is down
type: application
version: 0.1.0
