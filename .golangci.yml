version: "2"
run:
  build-tags: [e2e, hadoop, long, minicluster, tools]
linters:
  default: standard
  enable: [depguard, errorlint, forbidigo, misspell, nolintlint, revive, unconvert]
  settings:
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,testing.TB,*rapid.T"}]
        - name: indent-error-flow
        - name: superfluous-else
    depguard:
      # Each layer uses only those below it. Tests may reach upwards for a real store.
      rules:
        launch:
          files: ["**/internal/launch/**", "!$test"]
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/cli, desc: a higher layer}
        engines:
          files: ["**/executor/**", "**/internal/jvm/**", "!$test"]
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/cli, desc: a higher layer}
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/launch, desc: launch picks the engine and not the reverse}
        go-engine:
          files: ["**/executor/**", "!$test"]
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/jvm, desc: one engine never calls the other}
        java-runner:
          files: ["**/internal/jvm/**", "!$test"]
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/executor, desc: one engine never calls the other}
        attempt:
          list-mode: lax
          files: ["**/internal/attempt/**", "!$test"]
          allow:
            - github.com/lifeboat-mr/lifeboat/internal/attempt
            - github.com/lifeboat-mr/lifeboat/internal/storage
            - github.com/lifeboat-mr/lifeboat/internal/settings
            - github.com/lifeboat-mr/lifeboat/internal/hadoop
            - github.com/lifeboat-mr/lifeboat/internal/report
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/, desc: a higher layer}
        storage:
          list-mode: lax
          files: ["**/internal/storage/**", "!$test"]
          allow:
            - github.com/lifeboat-mr/lifeboat/internal/storage
            - github.com/lifeboat-mr/lifeboat/internal/settings
            - github.com/lifeboat-mr/lifeboat/internal/hadoop
            - github.com/lifeboat-mr/lifeboat/internal/report
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/, desc: a higher layer}
        settings:
          list-mode: lax
          files: ["**/internal/settings/**", "!$test"]
          allow:
            - github.com/lifeboat-mr/lifeboat/internal/settings
            - github.com/lifeboat-mr/lifeboat/internal/hadoop
            - github.com/lifeboat-mr/lifeboat/internal/report
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/, desc: a higher layer}
        hadoop:
          list-mode: lax
          files: ["**/internal/hadoop/**", "!$test"]
          allow:
            - github.com/lifeboat-mr/lifeboat/internal/hadoop
            - github.com/lifeboat-mr/lifeboat/internal/report
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/, desc: a higher layer}
        report:
          list-mode: lax
          files: ["**/internal/report/**", "!$test"]
          allow:
            - github.com/lifeboat-mr/lifeboat/internal/report
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/, desc: a higher layer}
        jobs-know-no-kubernetes:
          files: ["**/executor/**", "**/internal/launch/**", "**/internal/jvm/**", "**/internal/attempt/**", "**/internal/storage/**", "**/internal/settings/**", "**/internal/hadoop/**", "**/internal/report/**"]
          deny:
            - {pkg: k8s.io, desc: a job runs without Kubernetes}
            - {pkg: sigs.k8s.io, desc: a job runs without Kubernetes}
            - {pkg: github.com/lifeboat-mr/lifeboat/api, desc: a job runs without Kubernetes}
            - {pkg: github.com/lifeboat-mr/lifeboat/controllers, desc: a job runs without Kubernetes}
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/jobspec, desc: a job runs without Kubernetes}
        operator:
          files: ["**/controllers/**", "**/api/**", "**/internal/jobspec/**", "!$test"]
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/executor, desc: the operator only builds pods}
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/cli, desc: the operator only builds pods}
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/launch, desc: the operator only builds pods}
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/jvm, desc: the operator only builds pods}
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/attempt, desc: the operator only builds pods}
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/storage, desc: the operator calls no address from a spec}
        builtins:
          files: ["**/executor/builtin/**", "!**/executor/builtin/builtin.go", "!$test"]
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/internal, desc: a user's program could not do this}
            - {pkg: github.com/lifeboat-mr/lifeboat/executor/internal, desc: a user's program could not do this}
        streaming:
          files: ["**/executor/streaming/**"]
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/executor/internal, desc: Streaming drives the engine through the public API}
    forbidigo:
      forbid:
        - {pattern: ^attempt\.From$, msg: pass the attempt as an argument}
  exclusions:
    presets: [std-error-handling]
    rules:
      # The released signatures of these files have no place for settings.
      - {linters: [forbidigo], path: '(^|/)executor/(job|driver|streaming/streaming)\.go$|_test\.go$'}
      # An attempt embeds both, and a.Conf.Set says more than a.Set does.
      - {linters: [staticcheck], text: 'QF1008.*"(Conf|Monitor)"'}
      # Only io.EOF itself is the end of input. An error that wraps it is a cut file.
      - {linters: [errorlint], source: '[!=]= io\.EOF\b'}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
