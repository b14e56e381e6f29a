"""Who works on what: the overview pages, the team and assignments."""
