"""Short drivers to read and to copy. Each is a program, and says how to run it."""
