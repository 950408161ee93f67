"""The cockpit: pages that show what the daemon computes, and forms that pass on what the person does."""
