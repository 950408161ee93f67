"""Keeps the store, the checkout and the forge in step."""
