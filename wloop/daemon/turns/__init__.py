"""Runs agents, and serves their tools."""
