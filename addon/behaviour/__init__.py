"""What actors do by themselves, as the .blend keeps it."""
