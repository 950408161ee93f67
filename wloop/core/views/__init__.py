"""What the clients show."""
