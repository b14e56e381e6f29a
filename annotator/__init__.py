"""The work on the texts: layers, suggestions, agreement, adjudication and releases."""
