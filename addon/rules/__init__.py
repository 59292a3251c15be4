"""Props with rules, as the director edits them and sees them."""
