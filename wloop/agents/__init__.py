"""The coding agents, run headless: one protocol for Claude Code and Codex."""
