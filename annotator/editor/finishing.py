"""Finishing and reopening a layer from the editor."""

from annotator.lifecycle import finish_layer, reopen_layer
from annotator.models import Layer
from corpus.middleware import Conflict


def finish(layer: Layer, version: int, edition: int) -> None:
    """The gold has further conditions, which only adjudication can check."""
    if layer.kind != Layer.Kind.ANNOTATOR:
        raise Conflict("The gold is made final from its adjudication page.")
    finish_layer(layer, version=version, edition=edition)


def reopen(layer: Layer) -> None:
    if layer.state == Layer.State.WITHDRAWN:
        raise Conflict("This document is no longer assigned to you. A manager can assign it again.")
    reopen_layer(layer)
