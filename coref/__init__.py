"""Coreference in plain Python: document values, formats, metrics, comparison and resolvers."""
