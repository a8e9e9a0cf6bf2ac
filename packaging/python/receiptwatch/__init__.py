"""The receiptwatch command. This package only starts it."""
