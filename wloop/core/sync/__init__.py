"""How a pull request is named, and what is new in its conversation."""
