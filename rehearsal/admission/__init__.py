"""Who may come in: keys, invitations, encryption and the stage door."""
