rule_files: [../../integrations/nightly/prometheus-rules.yml]
evaluation_interval: 5m
tests:
  - name: a quiet night fires nothing, until the next one is missed
    interval: 5m
    input_series:
      - {series: receiptwatch_complete, values: 1x500}
      - {series: receiptwatch_run_day_timestamp_seconds, values: 0x500}
      - {series: 'receiptwatch_findings{severity="info"}', values: 3x500}
      - {series: 'receiptwatch_findings{severity="error"}', values: 0x500}
    alert_rule_test:
      - {eval_time: 28h, alertname: ReceiptFindings}
      - {eval_time: 28h, alertname: ReceiptJobIncomplete}
      - {eval_time: 28h, alertname: ReceiptJobStale}
      - eval_time: 37h
        alertname: ReceiptJobStale
        exp_alerts:
          - exp_labels: {severity: error}
            exp_annotations: {summary: The nightly job has not run.}
  - name: a bad night fires, and so does a gauge that is not there
    interval: 5m
    input_series:
      - {series: receiptwatch_complete, values: 0x20}
      - {series: 'receiptwatch_findings{severity="warning"}', values: 2x20}
    alert_rule_test:
      - eval_time: 1h
        alertname: ReceiptFindings
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Open findings about receipts: 2. The report says what to do."}
      - eval_time: 1h
        alertname: ReceiptJobIncomplete
        exp_alerts:
          - exp_labels: {severity: error}
            exp_annotations: {summary: "The nightly job was not done in full, and may have missed any finding."}
      - eval_time: 1h
        alertname: ReceiptJobStale
        exp_alerts:
          - exp_labels: {severity: error}
            exp_annotations: {summary: The nightly job has not run.}
