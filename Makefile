# Shortcuts that install what is missing and call CMake, which also works alone: docs/building.md.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
JOLT ?= $(CURDIR)/.cache/jolt-5.5.0

# For Studio's page. A Node from elsewhere will do; `make NODE=` builds without any.
NODE = $(if $(shell command -v npm),,nodejs npm)

BUILD_PACKAGES := g++ cmake ninja-build libhwy-dev libtomlplusplus-dev libtinygltf-dev \
                  libcli11-dev libfmt-dev nlohmann-json3-dev libglm-dev libenet-dev libsodium-dev \
                  libassimp-dev libdraco-dev libmeshoptimizer-dev libcpp-httplib-dev pkg-config \
                  $(NODE)
BENCH_PACKAGES := $(BUILD_PACKAGES) libbullet-dev
DEB_PACKAGES := dpkg-dev file
TEST_PACKAGES := $(BENCH_PACKAGES) $(DEB_PACKAGES) libgtest-dev git
LINT_PACKAGES := $(TEST_PACKAGES) clang-format clang-tidy python3
FUZZ_PACKAGES := clang libclang-rt-dev llvm
CROSS_PACKAGES := clang g++-aarch64-linux-gnu qemu-user \
                  g++-mingw-w64-x86-64-posix wine wine64

# A build folder that exists keeps its generator and options; each goal only adds what it needs.
CONFIGURE = cmake --log-level=WARNING $(CMAKE_FLAGS) \
            $(if $(wildcard build/CMakeCache.txt),-B build,--preset release -DRIPOSTE_TESTS=OFF)
WITH_BENCH := -DRIPOSTE_BENCH=ON "-DRIPOSTE_JOLT_PREFIX=$(JOLT)"
WITH_TESTS := $(WITH_BENCH) -DRIPOSTE_TESTS=ON
BUILD := cmake --build build --parallel $(JOBS)
FUZZ = JOBS=$(JOBS) CMAKE_FLAGS="$(CMAKE_FLAGS)" scripts/fuzz

.PHONY: all demo test install package cross golden fuzz fuzz-round tsan lint format bench bench-net clean
.PHONY: compilers optional-tools chromium jolt dotnet godot
.NOTPARALLEL:

all:
	@scripts/install-packages $(BUILD_PACKAGES)
	@$(CONFIGURE)
	@$(BUILD) --target riposte_cli

demo: all
	@demo/run build/riposte
	@build/riposte run demo/duel.toml --html build/duel.html >/dev/null
	@echo; echo "Open build/duel.html to watch the duel, or tune it: build/riposte studio demo/duel.toml"

test:
	@scripts/install-packages $(TEST_PACKAGES)
	@$(MAKE) --no-print-directory chromium || true
	@$(MAKE) --no-print-directory jolt || true
	@$(CONFIGURE) $(WITH_TESTS)
	@$(BUILD)
	@ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error $(ARGS); \
	    status=$$?; scripts/list-skipped build; exit $$status

install:
	@scripts/install-packages $(BUILD_PACKAGES)
	@$(CONFIGURE)
	@$(BUILD) --target riposte_installed
	@cmake --install build --prefix "$(PREFIX)"

package:
	@scripts/install-packages $(BUILD_PACKAGES) $(DEB_PACKAGES)
	@$(CONFIGURE)
	@$(BUILD) --target riposte_installed
	@cpack --config build/CPackConfig.cmake

cross:
	@scripts/install-packages $(BUILD_PACKAGES) $(CROSS_PACKAGES)
	@JOBS=$(JOBS) CMAKE_FLAGS="$(CMAKE_FLAGS)" scripts/cross $(ARGS)

golden:
	@scripts/install-packages $(BUILD_PACKAGES) libgtest-dev
	@$(CONFIGURE) -DRIPOSTE_TESTS=ON
	@$(BUILD) --target riposte-hashes
	@build/riposte-hashes --write

fuzz:
	@scripts/install-packages $(BUILD_PACKAGES) $(FUZZ_PACKAGES)
	@$(FUZZ) search $(ARGS)

fuzz-round:
	@scripts/install-packages $(BUILD_PACKAGES) $(FUZZ_PACKAGES)
	@$(FUZZ) round $(ARGS)

tsan:
	@scripts/install-packages $(BUILD_PACKAGES) libgtest-dev
	@$(FUZZ) threads

lint:
	@scripts/install-packages $(LINT_PACKAGES)
	@$(MAKE) --no-print-directory jolt || true
	@$(CONFIGURE) $(WITH_TESTS)
	@scripts/lint --jobs $(JOBS) $(FILES)
ifeq ($(FILES),)
	@$(BUILD) --target riposte_studio_page
	@npm --prefix apps/studio/page run --silent lint
endif

format:
	@scripts/install-packages clang-format python3
	@scripts/lint --reformat $(FILES)

bench:
	@scripts/install-packages $(BENCH_PACKAGES)
	@$(MAKE) --no-print-directory jolt || true
	@$(CONFIGURE) $(WITH_BENCH)
	@$(BUILD) --target riposte-bench
	@build/riposte-bench $(ARGS)

bench-net: all
	@scripts/install-packages python3
	@scripts/bench-net build/riposte $(ARGS)

# All that could replace a compiler or its headers, so that the rest can install during a build.
compilers:
	@scripts/install-packages $(LINT_PACKAGES) clang

# `make test` goes on without these, and names the suites that it then skips.
optional-tools: chromium jolt dotnet godot
	@scripts/install-packages $(CROSS_PACKAGES) $(FUZZ_PACKAGES)

dotnet godot:
	@scripts/install-$@

chromium:
	@command -v chromium >/dev/null || scripts/install-packages chromium

jolt:
	@scripts/install-jolt "$(JOLT)"

clean:
	rm -rf build build-debug build-sanitize build-core build-cross build-fuzz
