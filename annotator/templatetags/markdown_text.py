import re

from django import template

register = template.Library()


@register.filter
def code_span(value: object) -> str:
    """Text from a source, as Markdown that shows it literally on one line, also inside a table."""
    text = " ".join(str(value).split()).replace("|", r"\|")
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * (len(fence) > 1)
    return f"{fence}{padding}{text}{padding}{fence}"


@register.filter
def as_plain_line(value: object) -> str:
    """A name, as Markdown in which none of it is markup."""
    return re.sub(r"[\\`*_\[\]<>&|~]", r"\\\g<0>", " ".join(str(value).split()))


@register.filter
def without_html(value: object) -> str:
    """A manager's own prose, which may use Markdown but for its HTML."""
    return str(value).replace("<", "&lt;")
