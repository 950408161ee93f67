"""`config.toml`: its keys, their values, and what to say of a mistake."""
