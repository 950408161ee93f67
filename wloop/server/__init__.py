"""The cockpit, the JSON API and the MCP endpoint."""
