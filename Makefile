PYTHON ?= python3
DEV := .venv-dev/bin/python

.PHONY: run install dev test test-browser lint data train evaluate papers bench assets

run: install
	.venv/bin/handlens $(ARGS)

install:
	@$(PYTHON) launch.py install

dev:
	@$(PYTHON) launch.py install dev

test: dev
	$(DEV) -m pytest $(ARGS)

test-browser: dev
	$(DEV) -m pytest -m browser $(ARGS)

lint: dev
	$(DEV) -m ruff check .
	$(DEV) -m ruff format --check .
	$(DEV) -m mypy

data: dev
	$(DEV) -m assistant.data.download

train: dev
	$(DEV) -m assistant.training $(ARGS)

evaluate: dev .venv-peer/installed
	$(DEV) -m assistant.evaluation $(ARGS)

papers: dev .venv-peer/installed
	$(DEV) -m assistant.reproduce $(ARGS)

bench: dev .venv-peer/installed
	$(DEV) -m benchmarks $(ARGS)

assets: dev
	$(DEV) -m ui.assets

# MediaPipe's pins clash with ours.
.venv-peer/installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install mediapipe==0.10.21
	touch $@
