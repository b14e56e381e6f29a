"""Releases: named snapshots of the gold, frozen when they are asked for and built into a zip by the worker."""
