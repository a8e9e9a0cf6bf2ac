# A trial that converts, survives a failed payment, is upgraded, and is refunded.
catalog: ../catalog/Notes.storekit
grace-period: 16 days
steps:
  - trial: pro.monthly
    for: 1 week
  - renew
  - fail-billing
  - renew
  - wait: 3 days
  - fix-billing
  - buy: coins.100
  - upgrade: pro.yearly
  - wait: 2 days
  - refund: pro.yearly
