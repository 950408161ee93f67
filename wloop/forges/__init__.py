"""Where pull requests live: one protocol for GitHub, Gitea and plain git."""
