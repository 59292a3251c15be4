"""The rehearsal server: sockets and a clock around the world."""
