"""Turning the clusters into chains: each phrase gets its confidence and its other candidates."""

from coref.resolvers.chains import Chain, Guess
from coref.resolvers.rules.clusters import Clusters
from coref.resolvers.rules.discourse import Discourse
from coref.schemes import Scheme


def as_chains(discourse: Discourse, clusters: Clusters, scheme: Scheme) -> list[Chain]:
    ids = {cluster: f"e{n}" for n, cluster in enumerate(clusters.all(), 1)}
    posts = {speaker: post for post, speaker in reversed(discourse.speakers.items())}
    return [
        Chain(
            id,
            tuple(Guess(p.span, p.head_range, p.form, 0.7) for p in sorted(cluster.phrases, key=lambda p: p.order)),
            cluster.kind,
            posts.get(cluster.speaker or ""),
        )
        for cluster, id in ids.items()
    ]
