"""Importing: from links and files to documents, layers and a report."""
