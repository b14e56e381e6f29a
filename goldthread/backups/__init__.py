"""A whole installation, to and from one file.

A backup holds rows and the names of the migrations that shaped them, and no SQL. Restoring builds the tables with those
migrations. So it needs no pg_dump, whose version must suit the server's, and works between any two PostgreSQL versions.
It also means that a released migration must never be changed, squashed or removed.
"""
