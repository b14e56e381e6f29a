"""The REST API. Each endpoint is a thin caller of the functions that its page calls."""
