# For the gauges of report.prom, which the node exporter's textfile collector serves.
groups:
  - name: receiptwatch
    rules:
      - alert: ReceiptFindings
        expr: receiptwatch_findings{severity=~"warning|error"} > 0
        annotations:
          summary: "Open findings about receipts: {{ $value }}. The report says what to do."
      - alert: ReceiptJobIncomplete
        expr: receiptwatch_complete == 0
        labels:
          severity: error
        annotations:
          summary: The nightly job was not done in full, and may have missed any finding.
      # The gauge is the start of the run's day in UTC. So this allows a job at 04:00 to be 8 hours late.
      - alert: ReceiptJobStale
        expr: time() - receiptwatch_run_day_timestamp_seconds > 36 * 3600 or absent(receiptwatch_run_day_timestamp_seconds)
        for: 15m
        labels:
          severity: error
        annotations:
          summary: The nightly job has not run.
