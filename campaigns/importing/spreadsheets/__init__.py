"""Tables of characters: CSV, TSV, xlsx and ods."""
