PYTHON ?= python3
# On Linux, PyPI's torch brings gigabytes of CUDA. For a GPU: make train TORCH_INDEX=
TORCH_INDEX ?= --extra-index-url https://download.pytorch.org/whl/cpu --retries 1
DEV := .venv-dev/bin/python

.PHONY: run install test test-browser lint data train evaluate bench assets

run: install
	.venv/bin/handlens $(ARGS)

install: .venv/installed

test: .venv-dev/installed
	$(DEV) -m pytest $(ARGS)

test-browser: .venv-dev/installed
	$(DEV) -m pytest -m browser $(ARGS)

lint: .venv-dev/installed
	$(DEV) -m ruff check .
	$(DEV) -m ruff format --check .
	$(DEV) -m mypy

data: .venv-dev/installed
	$(DEV) -m assistant.data.download

train: .venv-dev/installed
	$(DEV) -m assistant.training $(ARGS)

evaluate: .venv-dev/installed .venv-peer/installed
	$(DEV) -m assistant.evaluation $(ARGS)

bench: .venv-dev/installed .venv-peer/installed
	$(DEV) -m benchmarks $(ARGS)

assets: .venv-dev/installed
	$(DEV) -m ui.assets

.venv/installed: TORCH := torch==2.13.0
.venv-dev/installed: TORCH := torch==2.14.1 torchvision==0.29.1
.venv-dev/installed: EXTRAS := [dev]
.venv/installed .venv-dev/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "handlens needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install $(TORCH_INDEX) --no-deps $(TORCH)
	$(@D)/bin/python -m pip install --editable '.$(EXTRAS)'
	touch $@

# MediaPipe's pins clash with ours.
.venv-peer/installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install mediapipe==0.10.21
	touch $@
