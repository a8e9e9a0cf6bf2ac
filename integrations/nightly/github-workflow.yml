# Copy this to .github/workflows/receiptwatch.yml, with receiptwatch.yml at the top of the repository.
name: receiptwatch
on:
  schedule:
    - cron: "17 4 * * *"
  workflow_dispatch:
permissions:
  contents: read
concurrency: receiptwatch

jobs:
  nightly:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install receiptwatch
        env:
          # The address or the path at which you keep the wheel of `make package`.
          WHEEL: ${{ vars.RECEIPTWATCH_WHEEL }}
        run: pipx install "$WHEEL"
      # A cache cannot be overwritten, so each attempt has a key of its own.
      # A cache can be evicted. For a history that must last, keep these files in a bucket instead.
      - uses: actions/cache/restore@v4
        with:
          path: |
            history.db
            app-store.json
          key: receiptwatch-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: receiptwatch-
      - name: Export yesterday's receipts
        # Your own script, which writes files such as export/2026-11-20.csv.gz.
        run: ./export-receipts export
      # It also runs after an export that failed, so that a source that stays quiet is reported.
      - if: ${{ !cancelled() }}
        run: receiptwatch run --fail-on-new
        env:
          SLACK_WEBHOOK: ${{ secrets.SLACK_WEBHOOK }}
          RECEIPTWATCH_KEY: ${{ secrets.APP_STORE_KEY }}
          RECEIPTWATCH_KEY_ID: ${{ secrets.APP_STORE_KEY_ID }}
          RECEIPTWATCH_ISSUER: ${{ secrets.APP_STORE_ISSUER }}
      - if: always()
        run: cat report.md >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: |
            history.db
            app-store.json
          key: receiptwatch-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.html
