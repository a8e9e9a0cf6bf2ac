# Findings that fail no run. `receiptwatch accept` rewrites this file.
version: 1
accepted:
  - id: "0d23dc2a"
    finding: "type-changed apple.transaction price string"
    reason: "Parsed either way"
    date: "2026-11-22"
    until: "2026-12-31"
    per-day: 2
