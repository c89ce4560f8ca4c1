PYTHON ?= python3
DEV := .venv-dev/bin/python
FONTS := adf-gillius anonymous-pro b612 cabin cantarell clear-sans comic-neue crosextra-caladea \
	crosextra-carlito dejavu dosis dseg firacode freefont-ttf go hack inconsolata inter \
	jetbrains-mono karla lato league-spartan liberation linuxlibertine ocr-b open-sans oxygen \
	paratype play quicksand roboto-unhinted sil-andika sil-charis urw-base35

.PHONY: run install dev test test-browser test-notebooks lab lint data fonts train train-readers evaluate papers bench assets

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

test-notebooks: dev
	$(DEV) -m assistant.lab.course run $(ARGS)

lab: dev
	$(DEV) -m assistant.lab.course lab $(ARGS)

lint: dev node_modules
	$(DEV) -m ruff check .
	$(DEV) -m ruff format --check .
	$(DEV) -m mypy
	npm run --silent lint

data: dev
	$(DEV) -m assistant.lab.data.download

train: dev
	$(DEV) -m assistant.training $(ARGS)

train-readers: dev
	$(DEV) -m assistant.lab.training.readers $(ARGS)

fonts:
	apt-get install --no-install-recommends xfonts-base $(addprefix fonts-,$(FONTS))

evaluate: dev .venv-peer/installed
	$(DEV) -m assistant.lab.evaluation $(ARGS)

papers: dev .venv-peer/installed
	$(DEV) -m assistant.lab.papers $(ARGS)

bench: dev .venv-peer/installed
	$(DEV) -m benchmarks $(ARGS)

assets: dev
	$(DEV) -m assistant.lab.assets.make $(ARGS)

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

# MediaPipe's pins clash with ours.
.venv-peer/installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install mediapipe==0.10.21
	touch $@
