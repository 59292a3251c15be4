"""Walking devices, as the director sets them up."""
