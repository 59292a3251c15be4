"""A first blocking, from a play's own directions: its people, what they do, its sets, and where everyone stands."""
