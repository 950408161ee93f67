"""Keeps what the clients show current."""
