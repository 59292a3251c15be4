"""The `theater` command."""
