"""Tables with one comment a row: their cells, columns and rows."""
