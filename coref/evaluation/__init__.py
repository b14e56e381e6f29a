"""The lab: resolvers side by side against a key, cross-validation, significance, and tests of gender bias."""
