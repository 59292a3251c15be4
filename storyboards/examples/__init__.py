"""The example plays. Each is a module with an `EXAMPLE`, and a Fountain script of the same name."""

NAMES = ("interview",)
