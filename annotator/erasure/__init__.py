"""Erasing a comment on request, from everything that the project has made of it."""
