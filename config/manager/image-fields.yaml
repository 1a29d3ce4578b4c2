# Lets an overlay's "images:" change the images of the jobs' pods as well.
images:
  - kind: Deployment
    path: spec/template/spec/containers[]/env[]/value
