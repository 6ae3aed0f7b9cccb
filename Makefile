PREFIX ?= /usr/local
CARGO ?= cargo
BIN := $(or $(CARGO_TARGET_DIR),target)/release
# Where tests/cross/setup puts its compilers, Wine and a JDK.
CROSS ?= /opt/cross
PROGRAMS := $(basename $(notdir $(wildcard src/bin/*.rs)))

.PHONY: all check test test-slow mutants test-cross dist bench install clean

all:
	$(CARGO) build --release --locked

check: all
	$(BIN)/testcase check

test:
	$(CARGO) test --locked
	$(CARGO) run --locked --quiet --bin testcase -- check

# The planted faults that take long to convict.
test-slow:
	$(CARGO) test --locked --test grade -- --ignored

# Ten planted mistakes a question, each on ten seeds.
mutants:
	$(CARGO) test --locked --test mutants -- --ignored --nocapture

# The Windows programs under Wine, and the library on Arm under qemu.
test-cross:
	test -f "$(CROSS)/env.sh" || tests/cross/setup "$(CROSS)"
	tests/cross/run "$(CROSS)"

# An archive and a wheel for this machine, in target/dist. It needs Python 3.
dist:
	python3 packaging/dist.py

# ARGS picks rows and modes, as in `make bench ARGS="part3 --pipe"`.
bench:
	$(CARGO) bench --locked --bench programs -- $(ARGS)

install: all
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(addprefix $(BIN)/,$(PROGRAMS)) "$(DESTDIR)$(PREFIX)/bin"
	$(BIN)/testcase manuals "$(DESTDIR)$(PREFIX)/share"

clean:
	$(CARGO) clean
