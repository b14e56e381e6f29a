"""Settings for tests and mypy."""
