from typing import Any

from django import template
from django.urls import reverse

from corpus.models import Member

register = template.Library()

# Title, URL name, and the role that it needs.
TABS = (
    ("Overview", "project", None),
    ("Documents", "documents", "reviewer"),
    ("Import", "import", "manager"),
    ("Agreement", "agreement", "reviewer"),
    ("Adjudicate", "adjudication", "reviewer"),
    ("Lab", "lab", "reviewer"),
    ("Export", "export", "manager"),
    ("Team", "team", "manager"),
    ("Guidelines", "guidelines", None),
    ("Settings", "project-settings", "manager"),
)


@register.simple_tag
def project_tabs(member: Member, path: str) -> list[dict[str, Any]]:
    """The current tab is the one with the longest URL that the path begins with."""
    allowed = [(title, name) for title, name, role in TABS if role is None or getattr(member, f"is_{role}")]
    urls = {title: reverse(name, args=[member.project.slug]) for title, name in allowed}
    current = max((url for url in urls.values() if path.startswith(url)), key=len, default=None)
    return [{"title": title, "url": url, "is_current": url == current} for title, url in urls.items()]
