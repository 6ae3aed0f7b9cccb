PREFIX ?= /usr/local
CARGO ?= cargo
BIN := $(or $(CARGO_TARGET_DIR),target)/release
PROGRAMS := $(basename $(notdir $(wildcard src/bin/*.rs)))

.PHONY: all check test test-slow bench install clean

all:
	$(CARGO) build --release --locked

check: all
	$(BIN)/testcase check

test:
	$(CARGO) test --locked
	$(MAKE) --no-print-directory check

# The planted faults that take long to convict.
test-slow:
	$(CARGO) test --locked --test grade -- --ignored

# ARGS picks rows and modes, as in `make bench ARGS="part3 --pipe"`.
bench:
	$(CARGO) bench --locked --bench programs -- $(ARGS)

install: all
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(addprefix $(BIN)/,$(PROGRAMS)) "$(DESTDIR)$(PREFIX)/bin"
	$(BIN)/testcase manuals "$(DESTDIR)$(PREFIX)/share"

clean:
	$(CARGO) clean
