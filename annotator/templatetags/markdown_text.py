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
