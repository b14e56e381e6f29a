"""Exports: one layer of a project as it is now, in one format."""
