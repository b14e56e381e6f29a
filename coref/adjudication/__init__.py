"""From several layers to one: what they agree on, and the questions that are left for an adjudicator."""
