"""What an agent is given, and what it hands back."""
