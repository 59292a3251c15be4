"""Our figures beside their baselines, for `theater bench`."""
