"""The person's review judgment, and the procedures that wloop bundles."""
