#!/usr/bin/env python
"""The same command as `goldthread`, for running from a clone."""

from goldthread.cli import main

if __name__ == "__main__":
    main()
