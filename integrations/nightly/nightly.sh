#!/bin/sh
# Pulls the catalog, stores the newest export, and writes one report on drift and catalog. It runs in the folder of
# receiptwatch.yml, and exits as receiptwatch does: 0 quiet, 1 findings, 2 not done in full.
#
# `receiptwatch run` does all of this, and also sends alerts and shows a failed step in the report. Prefer it.
set -u

worst=0
step() {
    "$@"
    status=$?
    [ "$status" -le "$worst" ] || worst=$status
}

# A failed step does not stop the report, which then rests on the last good snapshot and the days already stored.
step receiptwatch catalog pull app-store --output app-store.json
step receiptwatch scan export --fail-on never
step receiptwatch drift --format html --output report.html
step receiptwatch drift --format markdown --output report.md
exit "$worst"
