"""Deleting documents and projects, which can be undone until they are purged.

A deleted project is hidden by `Project.objects`. A deleted document moves, with its jobs, to its project's bin, which
is such a hidden project too. So any query that starts from a project leaves deleted things out without being told to.
"""
