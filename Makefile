PYTHON ?= python3
BIN := .venv/bin
PLUGIN := --include-package ips_allennlp
WORKERS ?= 2
PIP := $(BIN)/pip install --quiet --no-deps --no-compile
COMPILE := $(BIN)/python -W ignore -m compileall -qq -j 0
CUDA := ^(nvidia|triton)
DEMO := runs/demo

.PHONY: install test lint lowest demo

install: .venv/installed

# The lock is complete, and AllenNLP's own pins cannot be met on Python 3.11: hence --no-deps.
# pip uses one core, so CUDA's large libraries are installed beside the rest, and
# bytecode is compiled on all cores afterwards. A few of their files are no valid Python.
.venv/installed: requirements.lock scripts/distributions.py
	$(PYTHON) -m venv .venv
	grep -E '$(CUDA)' requirements.lock > .venv/cuda.txt
	grep -vE '$(CUDA)' requirements.lock > .venv/others.txt
	$(PIP) -r .venv/cuda.txt & $(PIP) -r .venv/others.txt; own=$$?; wait $$! && exit $$own
	$(PIP) --no-build-isolation -e .
	-$(COMPILE) -x '/tests/' .venv/lib
	touch $@

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --quiet .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

lowest: install
	$(BIN)/python scripts/check_lowest.py

# Many tests start a new Python, which would compile the package again if it may not keep bytecode.
test: install
	$(COMPILE) ips_allennlp
	$(MAKE) --no-print-directory -j $(WORKERS) lint lowest
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -p tests.workers -n $(WORKERS) \
		--dist loadgroup --no-loadscope-reorder --durations 10

demo: install
	@mkdir -p runs
	@echo "Training on the fixtures; the log is $(DEMO).log"
	$(BIN)/allennlp train configs/ips_mtl.jsonnet -s $(DEMO) --force $(PLUGIN) > $(DEMO).log 2>&1 \
		|| { tail $(DEMO).log; exit 1; }
	@grep -E 'Phase:|Policy gradient,|before policy' $(DEMO).log | sed 's/.* - //'
	$(BIN)/allennlp evaluate $(DEMO)/model.tar.gz 'fixtures/*.dev.sdp' $(PLUGIN) \
		--output-file $(DEMO)/dev.json >> $(DEMO).log 2>&1 || { tail $(DEMO).log; exit 1; }
	@grep 'LF"' $(DEMO)/dev.json
	$(BIN)/ips parse fixtures/input.jsonl --model $(DEMO)/model.tar.gz | $(BIN)/ips draw
	@echo "And the starter model, from plain text:"
	echo "The nurse wants to fix the lamp." | $(BIN)/ips parse | $(BIN)/ips draw
