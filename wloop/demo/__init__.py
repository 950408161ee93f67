"""A practice run on a sample repository."""
