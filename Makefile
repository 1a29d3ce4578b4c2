# One set of build settings everywhere, so that every target shares one build cache.
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
BIN := bin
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
	hack/envtest >/dev/null
	go test ./...

.PHONY: test-e2e
test-e2e: ## Build the images and test them on the minicluster, or on KUBECONFIG's cluster
	hack/e2e

.PHONY: test-hadoop
test-hadoop: build ## Suites against real Hadoop, HDFS, YARN, Kerberos and S3
	go test -tags hadoop -p 1 -count 1 -timeout 30m ./test/hadoop/...

.PHONY: fuzz
fuzz: ## Run every fuzz target, each for FUZZTIME (5m)
	hack/fuzz $(FUZZTIME)

.PHONY: test-config
test-config: ## Check the chart, the alerts and the workflow with helm, promtool and actionlint
	go test -tags tools -count 1 ./test/config

.PHONY: generate
generate: ## Rewrite the generated files
	go generate ./...

.PHONY: help
help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "%-13s %s\n", $$1, $$2}' $(MAKEFILE_LIST)
