"""The part of the person's own findings and questions that needs git or an agent."""
