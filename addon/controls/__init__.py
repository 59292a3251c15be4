"""Performers' own OSC layouts, and trackers, as the director sets them up."""
