"""The steps of the fix loops that need git, the sandbox or a forge."""
