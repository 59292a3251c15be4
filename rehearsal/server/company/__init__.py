"""The pages of performers and of the director."""
