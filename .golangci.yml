version: "2"
run:
  build-tags: [e2e, hadoop, long, minicluster, tools]
linters:
  default: standard
  enable: [depguard, errorlint, misspell, nolintlint, revive, unconvert]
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
      rules:
        engine-knows-no-kubernetes:
          files: ["**/executor/**"]
          deny:
            - {pkg: k8s.io, desc: the engine runs without Kubernetes}
            - {pkg: sigs.k8s.io, desc: the engine runs without Kubernetes}
            - {pkg: github.com/lifeboat-mr/lifeboat/api, desc: the engine runs without Kubernetes}
            - {pkg: github.com/lifeboat-mr/lifeboat/controllers, desc: the engine runs without Kubernetes}
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/jobspec, desc: the engine runs without Kubernetes}
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/launch, desc: launch picks the engine and not the reverse}
        operator-knows-no-engine:
          files: ["**/controllers/**", "**/api/**", "**/internal/jobspec/**"]
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/executor, desc: the operator only builds pods}
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/launch, desc: the operator only builds pods}
            - {pkg: github.com/lifeboat-mr/lifeboat/internal/storage/router, desc: the operator calls no address from a spec}
        programs-use-the-public-api:
          files: ["**/executor/builtin/**", "**/executor/streaming/**"]
          deny:
            - {pkg: github.com/lifeboat-mr/lifeboat/executor/internal, desc: a user's program could not do this}
        report-is-a-leaf:
          files: ["**/internal/report/*.go"]
          allow: [$gostd, github.com/lifeboat-mr/lifeboat/internal/report/failure, github.com/lifeboat-mr/lifeboat/internal/report, github.com/google/go-cmp, pgregory.net/rapid]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Only io.EOF itself is the end of input. An error that wraps it is a cut file.
      - {linters: [errorlint], source: '[!=]= io\.EOF\b'}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
