#!/bin/bash
# Checks the files of integrations/nightly with their own tools: check.sh BINARY
set -euo pipefail
binary=$(realpath "$1")
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# systemd wants the unit's program to exist.
sed "s|/usr/local/bin/receiptwatch|$binary|" integrations/nightly/receiptwatch.service >"$scratch/receiptwatch.service"
cp integrations/nightly/receiptwatch.timer "$scratch"
# It only warns of a key that it does not know.
warnings=$(systemd-analyze verify "$scratch"/receiptwatch.{service,timer} 2>&1)
if grep receiptwatch <<<"$warnings"; then exit 1; fi

promtool check rules integrations/nightly/prometheus-rules.yml
promtool test rules Tests/Integrations/prometheus-rules-test.yml

"$binary" scan samples/clean.jsonl --config samples/receiptwatch.yml --format prometheus >"$scratch/report.prom"
promtool check metrics <"$scratch/report.prom"
grep -o 'receiptwatch_[a-z_]*' integrations/nightly/prometheus-rules.yml | while read -r gauge; do
    grep -q "^${gauge}[ {]" "$scratch/report.prom" || { echo "The report has no gauge $gauge." && exit 1; }
done
