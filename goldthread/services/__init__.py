"""The processes of an installation: database, broker, worker and web server."""

from goldthread.services.installation import Installation, connected, set_up_django

__all__ = ["Installation", "connected", "set_up_django"]
