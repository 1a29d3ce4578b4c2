# One set of build settings everywhere, so that every target shares one build cache.
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
BIN := bin
PACKAGES ?= ./...
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

.PHONY: build
build: ## Write the static binary bin/lifeboat, and the links that make it a kubectl plugin
	go build -ldflags '-s -w -X main.version=$(VERSION)' -o $(BIN)/lifeboat ./cmd/lifeboat
	@ln -sf lifeboat $(BIN)/kubectl-lifeboat
	@ln -sf lifeboat $(BIN)/kubectl_complete-lifeboat

.PHONY: dist
dist: ## Write an archive for each of PLATFORMS into dist/
	hack/dist '$(VERSION)' $(PLATFORMS)

.PHONY: test
test: build ## Unit, property, conformance and controller tests
	go test ./...

.PHONY: test-e2e
test-e2e: ## Build the images and test them on the minicluster, or on KUBECONFIG's cluster
	hack/e2e

# These suites often wait, so two run at once, and the longest starts first.
.PHONY: test-hadoop
test-hadoop: build ## Suites against real Hadoop, HDFS, YARN, Kerberos and S3
	go test -tags hadoop -p 2 -count 1 -timeout 30m ./test/hadoop/yarn ./test/hadoop/...

.PHONY: test-releases
test-releases: build ## Every supported pair of Hadoop and Java, against its own HDFS and YARN
	go test -tags hadoop,long -count 1 -timeout 2h -v ./test/hadoop/releases

.PHONY: fuzz
fuzz: ## Run every fuzz target, each for FUZZTIME (5m)
	hack/fuzz $(FUZZTIME)

.PHONY: test-config
test-config: ## Check the chart, the alerts and the workflow with helm, promtool and actionlint
	go test -tags tools -count 1 ./test/config

.PHONY: test-race
test-race: ## The tests of PACKAGES (all) under the race detector, which needs a C compiler
	hack/envtest >/dev/null
	$(MAKE) build BIN=$(BIN)-race CGO_ENABLED=1 GOFLAGS='$(GOFLAGS) -race'
	LIFEBOAT_TEST_BIN=$(BIN)-race GORACE='halt_on_error=1 atexit_sleep_ms=0' CGO_ENABLED=1 go test -race -timeout 30m $(PACKAGES)

.PHONY: test-long
test-long: build ## The full kill sweeps, and the large and slow Hadoop scenarios
	go test -tags hadoop,long -p 1 -count 1 -timeout 3h ./test/faults ./test/hadoop/...
	go test -tags long -count 1 -timeout 1h ./test/operator -run 'Kueue|Upgrade'

.PHONY: bench
bench: build ## Measure against Hadoop, DuckDB and GNU sort; BENCH=-help lists the choices
	go run ./hack/bench $(BENCH)

.PHONY: drill
drill: ## Break Hadoop and Kubernetes under a night's jobs; DRILL='-seed 7 -jobs 12' chooses
	hack/drill $(DRILL)

.PHONY: lint
lint: ## Run golangci-lint, shellcheck and ruff
	hack/lint

.PHONY: verify
verify: generate ## Fail if go.mod or a generated file is out of date; needs a clean work tree
	go mod tidy -diff
	@test -z "$$(git status --porcelain)" || { git status --short; echo 'run `make generate` and commit the result'; exit 1; }

.PHONY: kind
kind: ## Create a kind cluster, deploy the operator and run a sample
	hack/kind

.PHONY: generate
generate: ## Rewrite the generated files
	go generate ./...

.PHONY: help
help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "%-13s %s\n", $$1, $$2}' $(MAKEFILE_LIST)
