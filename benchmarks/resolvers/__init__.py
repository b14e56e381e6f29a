"""Accuracy and speed of the resolvers, beside xrenner."""
