from django import template
from django.contrib.auth.models import User

from annotator.deletion.projects import deleted_projects

register = template.Library()


@register.simple_tag
def has_deleted_projects(user: User) -> bool:
    return deleted_projects(user).exists()
