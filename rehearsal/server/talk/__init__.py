"""Live voices."""
