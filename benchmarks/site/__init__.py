"""The speed of each page, endpoint and command, on a usual corpus and on one ten times its size."""
