from django import template
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

register = template.Library()

# This preset shows HTML as text, and refuses links that run script.
_MARKDOWN = MarkdownIt("js-default")


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(_MARKDOWN.render(text))
