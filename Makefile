PYTHON ?= python3
SOLUTIONS ?= yes
CHAPTERS := $(sort $(wildcard book/*.ipynb))
BIN := $(CURDIR)/.venv/bin
READY := .venv/.ready

# Kernels are started by name, so they must find this environment's Python first.
export PATH := $(BIN):$(PATH)

# These matrices are small, and on busy cores a threaded BLAS is many times slower.
export OPENBLAS_NUM_THREADS ?= 1

.PHONY: book lint lint-js browsers check test every-cell lab refresh bench

# The site is written afresh, so nothing of another edition stays. Only executed chapters are kept.
book: $(READY)
	rm -rf _build/html _build/.doctrees _build/jupyter_execute
	SOLUTIONS=$(SOLUTIONS) "$(BIN)/jupyter-book" build . --all -W -n --keep-going -q
	@echo "Open $(CURDIR)/_build/html/index.html"

lint: $(READY)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"

check: lint
	RBMLIB_PROGRESS=0 "$(BIN)/pytest" -q -n 2 -m "not slow" --ignore tests/browser tests

lint-js: $(READY)
	if command -v npm >/dev/null; then "$(BIN)/python" -m tools.fetch && node_modules/.bin/eslint .; fi

browsers: $(READY)
	"$(BIN)/python" -m tests.browser.installed

test: $(READY)
	$(MAKE) --no-print-directory -j2 lint browsers lint-js
	RBMLIB_PROGRESS=0 "$(BIN)/pytest" -q -rfEs -n 2 --dist loadfile --no-loadscope-reorder \
		--nbval --nbval-current-env $(CHAPTERS) tests

# Also the cells that wait for training in the page, which take too long for `make test`.
every-cell: browsers
	EVERY_CELL=1 "$(BIN)/pytest" -q -rfEs -n 2 tests/browser/test_every_cell.py

lab: $(READY)
	"$(BIN)/jupyter" lab $(firstword $(CHAPTERS))

refresh: $(READY)
	"$(BIN)/python" -m tools.links $(CHAPTERS) $(wildcard book/appendix/*.md)
	"$(BIN)/python" -m tools.refresh $(CHAPTERS)

bench: $(READY)
	"$(BIN)/python" -m tests.benchmarks $(TABLES)

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install -q -r requirements.txt
	@# Only marking needs Deno, and some platforms have no wheel of it.
	"$(BIN)/python" -m pip install -q --only-binary deno deno==2.9.9 || echo "Going on without Deno."
	touch $@
