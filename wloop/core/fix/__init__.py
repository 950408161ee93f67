"""The fix loops: what they remember, what they do next, and what they say."""
