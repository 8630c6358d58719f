# The commands that build, test and measure Drum Hero. "make" builds bin/drumhero.

LINT_VERSION := v2.15.0
LINT := $(CURDIR)/bin/golangci-lint-$(LINT_VERSION)
PLATFORMS := linux/amd64 windows/amd64 darwin/arm64 js/wasm

.PHONY: build test race e2e e2e-drivers lint cross bench soak fuzz web serve dist tracks model

build:
	go build -o bin/ ./cmd/drumhero

# Needs nothing but Go.
test:
	go test ./...

# Runs the race detector, which needs a C compiler, on the packages that share data between goroutines.
race:
	CGO_ENABLED=1 go test -race $(addprefix ./game/,audio/... jam jukebox library lights listen midi/... remote rig round session store) ./xmtools/mix

# Plays the game in a real window, through a real sound server. .ci/run lists the packages that it needs.
e2e:
	e2e/run

# Runs the ALSA and WinMM drivers in a virtual machine. The script lists the packages that it needs.
e2e-drivers:
	e2e/drivers/run

$(LINT):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv bin/golangci-lint $@

lint: $(LINT)
	$(LINT) run ./...

cross:
	for platform in $(PLATFORMS); do \
		export GOOS=$${platform%/*} GOARCH=$${platform#*/} CGO_ENABLED=0; \
		echo $$platform && go vet ./... && go build ./... || exit 1; \
	done

# With DRUMHERO_SONGS naming a folder of songs, some benchmarks run on those as well.
bench:
	go test -p 1 -run '^$$' -bench . -benchmem ./...

# The zip to upload to itch.io: see docs/browser.md.
web:
	go run ./web -o dist/drumhero-web.zip

serve:
	go run ./web -serve localhost:8080

# Plays 200 songs from the folder that DRUMHERO_SONGS names, on a virtual clock.
soak:
	go test -race -count 1 -timeout 1h -v -run TestSoak ./scenes/play

# Runs every fuzz test in turn, or those whose names match FUZZ.
FUZZ := Fuzz
FUZZTIME := 10m
fuzz:
	grep -rHoE '^func Fuzz\w+' --include '*_test.go' . | grep '$(FUZZ)' | sed 's/:func / /' | while read -r file name; do \
		go test "$$(dirname "$$file")" -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x || exit 1; \
	done

# The script lists the tools that it needs. TARGETS may name some of: linux windows macos web.
dist:
	packaging/dist $(TARGETS)

tracks:
	go generate ./tracks

# CORPUS is a folder of songs with labels.tsv: see docs/drum-finder.md.
model:
	go run ./xmtools/drums/train finder $(CORPUS)
	go run ./xmtools/drums/train slicer $(CORPUS)
