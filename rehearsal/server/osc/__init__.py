"""The OSC port: apps and trackers, over UDP and TCP."""
