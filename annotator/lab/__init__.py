"""The lab: choosing, training and evaluating a project's resolver."""
