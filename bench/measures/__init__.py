"""Each module's `measure` takes the stage, and yields rows of the report."""
