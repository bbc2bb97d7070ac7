GOLANGCI_VERSION := 2.12.2
# The linter on PATH if it has the pinned version, or else one built into .cache/.
ifeq ($(shell golangci-lint version --short 2>/dev/null),$(GOLANGCI_VERSION))
GOLANGCI_LINT ?= $(shell command -v golangci-lint)
endif
GOLANGCI_CACHED := $(CURDIR)/.cache/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
GOLANGCI_LINT ?= $(GOLANGCI_CACHED)

# A folder of chart folders, for `make bench`.
CHARTS ?= core/packs

# For each target of `make fuzz`.
FUZZTIME ?= 10m

JS := GOOS=js GOARCH=wasm
BUILD_WASM := $(JS) go build -trimpath -ldflags='-s -w'
NODE_MODULES := web/node_modules/.package-lock.json

.PHONY: run dist package build install docs judge judge-charts wasm test lint lint-go lint-web test-go test-browser chromium fuzz bench bench-edit bench-cli bench-page bench-api screenshot clean

run: dist
	@node web/tools/serve.mjs dist $(PORT)

dist: wasm $(NODE_MODULES)
	rm -rf dist
	node web/tools/build.mjs .cache/engine.wasm dist

package: wasm $(NODE_MODULES)
	node web/tools/package.mjs .cache/engine.wasm bin

# Without cgo, the CLI starts a millisecond or two sooner.
build:
	CGO_ENABLED=0 go build -trimpath -o bin/throughline ./core/cmd/throughline

install:
	CGO_ENABLED=0 go install -trimpath ./core/cmd/throughline

docs:
	cd scripts && go run ./manual generate

wasm:
	$(BUILD_WASM) -o .cache/engine.wasm ./wasm

test: lint test-go test-browser

lint: lint-go lint-web

lint-go: $(GOLANGCI_LINT)
	"$(GOLANGCI_LINT)" run ./...
	$(JS) "$(GOLANGCI_LINT)" run ./wasm/...
	cd scripts && "$(GOLANGCI_LINT)" run ./...
	cd scripts/judge-charts && "$(GOLANGCI_LINT)" run ./...
	cd scripts/helm-peer && $(JS) "$(GOLANGCI_LINT)" run ./...

lint-web: $(NODE_MODULES)
	cd web && npx biome ci --error-on-warnings . && npx tsc && npx tsc -p src/api

test-go:
	go test ./...
	@# Go's cache does not see docs/, which is outside this module.
	cd scripts && go test -count=1 ./...

test-browser: dist package build chromium
	cd web && npx playwright test

chromium: $(NODE_MODULES)
	@cd web && node tools/install-chromium.mjs

fuzz:
	for package in $$(go list ./...); do for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
		go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x $$package || exit; done; done

# Timings must not share the processor.
.NOTPARALLEL:
bench: bench-edit bench-cli bench-page bench-api

bench-edit: wasm chromium
	cd scripts/helm-peer && $(BUILD_WASM) -o ../../.cache/helm.wasm .
	node web/bench/run.mjs .cache/engine.wasm .cache/helm.wasm "$(CHARTS)" "$(ONLY)"

bench-cli: build judge-charts
	PATH="$(CURDIR)/bin:$(JUDGES)/bin:$$PATH" .cache/judge-charts speed "$(CHARTS)"
	go test ./core ./core/packs -run '^$$' -bench 'Scale|Edit$$|CloudFormation' -skip '^BenchmarkEdit$$'

bench-page: dist chromium
	node web/bench/site.mjs dist "$(CHARTS)" "$(ONLY)"

bench-api: package
	node web/bench/api.mjs bin/throughline-*.tgz "$(CHARTS)" "$(ONLY)"

judge: judge-charts
	for judge in parity ignored typos spans; do PATH="$(JUDGES)/bin:$$PATH" .cache/judge-charts $$judge "$(CHARTS)" || exit; done

judge-charts:
	cd scripts/judge-charts && go build -o ../../.cache/judge-charts .

screenshot: dist chromium
	node web/tools/screenshot.mjs dist docs/screenshot.png

clean:
	rm -rf bin dist .cache web/node_modules web/test-results

$(NODE_MODULES): web/package-lock.json
	cd web && npm ci --ignore-scripts --no-audit --no-fund

$(GOLANGCI_CACHED):
	GOBIN="$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION)
