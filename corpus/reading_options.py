"""How a project's sources are read: with its sites' selectors, and taking turns at a host with all other workers."""

import time
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from corpus.models import HostTurn, Project
from corpus.sources import Options
from corpus.sources.pages import Selectors


def for_project(options: Options, project: Project) -> Options:
    selectors = {site.host: Selectors(**site.selectors) for site in project.sites.all()}
    return replace(options, selectors=selectors, take_turn=take_turn)


def take_turn(host: str, delay: float) -> None:
    with transaction.atomic():
        turn, _ = HostTurn.objects.select_for_update().get_or_create(host=host, defaults={"free_at": timezone.now()})
        now = timezone.now()
        ours = max(now, turn.free_at)
        turn.free_at = ours + timedelta(seconds=delay)
        turn.save()
    time.sleep((ours - now).total_seconds())
