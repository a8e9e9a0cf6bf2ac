PREFIX ?= /usr/local
SWIFT_FLAGS ?=
FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= ber json plist csv unwrapper dump copy log sql source ledger xml form openapi

BINARY := .build/release/receiptwatch
PYTHON := .build/python/bin
SPARK_4 := .build/spark-4/bin
WORKBENCH := .build/release/Workbench
PINS := Tests/StoreModels/requirements.txt

ifeq ($(shell uname),Linux)
# Without this the binary needs the toolchain's libraries at run time.
RELEASE_FLAGS := --static-swift-stdlib
# The default linker, gold, fails on the debug information of sanitized code.
FUZZ_FLAGS := -use-ld=lld
endif

.PHONY: build package demo test test-spark test-clients test-integrations check-schemas bench lint install samples docs scoreboard fuzz workbench packages

build: packages
	swift build -c release --product receiptwatch $(RELEASE_FLAGS) $(SWIFT_FLAGS)

# The second dump, the ledger and the month have planted faults, so status 1 is their success.
demo: build workbench
	$(BINARY) scan samples/clean.jsonl samples/google.jsonl --config samples/receiptwatch.yml
	$(BINARY) scan samples/changed.csv --config samples/receiptwatch.yml; test $$? -eq 1
	$(BINARY) reconcile samples/clean.jsonl --ledger samples/ledger.csv --config samples/receiptwatch.yml \
		--now 2026-11-24; test $$? -eq 1
	$(WORKBENCH) month .build/demo
	cp samples/receiptwatch.yml samples/test-licence.key samples/contracts/entitlements.json .build/demo
	cd .build/demo && for output in "--format html --output report.html" "--format text"; do \
		$(abspath $(BINARY)) drift export --contract entitlements.json --now 2026-11-29 $$output; \
		test $$? -eq 1 || exit; \
	done
	@echo "The same as a page: .build/demo/report.html"

test:
	@.ci/packages build test
	@$(MAKE) --no-print-directory --silent .build/duckdb/bin/duckdb
	PATH="$$PATH:$(abspath .build/duckdb/bin)" swift test $(SWIFT_FLAGS)

test-spark: package $(PYTHON)/spark-submit $(SPARK_4)/spark-submit
	@command -v java >/dev/null || .ci/packages java
	for tools in $(abspath $(PYTHON) $(SPARK_4)); do \
		PATH="$$tools:$$PATH" python -B integrations/spark/test_spark.py $(BINARY) dist/*.whl || exit; \
	done

test-integrations: build
	@.ci/packages servers
	Tests/Integrations/check.sh $(BINARY)

test-clients: build $(PYTHON)/ruff
	$(PYTHON)/pip install --quiet app-store-server-library==3.1.2 inapppy==2.5.2
	$(PYTHON)/python -B Tests/Clients/test_clients.py $(BINARY)

# The libraries are read and never run, so each set is unpacked in a folder of its own, without what it depends on.
ifeq ($(NEWEST),1)
check-schemas: $(PYTHON)/ruff
	rm -rf .build/stores/newest
	$(PYTHON)/pip install --quiet --no-deps --no-compile --target .build/stores/newest $$(cut -d= -f1 $(PINS))
	$(PYTHON)/python -B Tests/StoreModels/check_schemas.py schemas .build/stores/newest
else
check-schemas: .build/stores/pinned
	$(PYTHON)/python -B Tests/StoreModels/check_schemas.py schemas $<
	$(PYTHON)/python -B Tests/StoreModels/test_check_schemas.py schemas $<
endif

bench: build workbench $(PYTHON)/ruff
	$(PYTHON)/pip install --quiet app-store-server-library jsonschema-rs duckdb
	$(WORKBENCH) bench .build/bench
	cc -O2 Tests/Benchmarks/pkcs7_loop.c $$(pkg-config --cflags --libs libcrypto) -o .build/bench/pkcs7_loop
	$(PYTHON)/python -B Tests/Benchmarks/bench.py $(BINARY) .build/bench

lint: $(PYTHON)/ruff $(PYTHON)/spark-submit
	$(PYTHON)/ruff check --quiet .
	$(PYTHON)/ruff format --check --quiet .
	$(PYTHON)/mypy --strict --cache-dir .build/mypy integrations/spark/receiptwatch_spark.py Tests/StoreModels \
		.ci/check_imports.py packaging/*.py packaging/python/receiptwatch
	$(PYTHON)/python -B .ci/check_imports.py
	swift format lint --strict --recursive Package.swift Plugins Sources Tests .ci

install: build
	install -d $(DESTDIR)$(PREFIX)/bin
	install -s $(BINARY) $(DESTDIR)$(PREFIX)/bin/receiptwatch

package: build $(PYTHON)/auditwheel
	@.ci/packages packaging
	rm -rf dist
	PATH="$(abspath $(PYTHON)):$$PATH" python -B packaging/build_packages.py $(BINARY) dist

samples: workbench
	$(WORKBENCH) samples samples

docs: packages
	swift run $(SWIFT_FLAGS) Workbench docs docs

scoreboard: workbench
	$(WORKBENCH) scoreboard

# The archiver only ever adds, so the objects of a renamed file would clash with their successors.
fuzz: packages
	rm -f .build/fuzz/release/libReceiptFuzzer.a
	RECEIPTWATCH_FUZZ=1 swift build -c release --scratch-path .build/fuzz --product ReceiptFuzzer
	swiftc -sanitize=fuzzer,address $(FUZZ_FLAGS) .build/fuzz/release/libReceiptFuzzer.a -o .build/fuzz/fuzzer
	for target in $(FUZZ_TARGETS); do \
		corpus=.build/fuzz/corpus/$$target; mkdir -p $$corpus; \
		FUZZ_CORPUS=$$corpus .build/fuzz/fuzzer $$corpus -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
			-artifact_prefix=Tests/ReceiptWatchTests/Fixtures/fuzz/$$target- || exit; \
	done

workbench: packages
	swift build -c release --product Workbench $(RELEASE_FLAGS) $(SWIFT_FLAGS)

$(PYTHON)/ruff:
	python3 -m venv .build/python
	$(PYTHON)/pip install --quiet ruff==0.6.9 mypy==1.11.2

# Only this command is on the tests' path, so that the environment's Python does not take the place of the system's.
.build/duckdb/bin/duckdb: | $(PYTHON)/ruff
	$(PYTHON)/pip install --quiet duckdb-cli==2.0.1
	mkdir -p $(@D) && ln -sf $(abspath $(PYTHON))/duckdb $@

$(PYTHON)/auditwheel: | $(PYTHON)/ruff
	$(PYTHON)/pip install --quiet auditwheel==6.8.2 patchelf==0.19.3.0 wheel==0.45.1

$(SPARK_4)/spark-submit:
	python3 -m venv .build/spark-4
	$(SPARK_4)/pip install --quiet pyspark==4.0.1

$(PYTHON)/spark-submit: | $(PYTHON)/ruff
	$(PYTHON)/pip install --quiet pyspark==3.5.3

.build/stores/pinned: $(PINS) | $(PYTHON)/ruff
	rm -rf $@
	$(PYTHON)/pip install --quiet --no-deps --no-compile --target $@ --requirement $(PINS)

packages:
	@.ci/packages build
