"""Rule sheets, cards and the ledger, for print."""
