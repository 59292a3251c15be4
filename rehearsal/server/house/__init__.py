"""The pages that watch the stage."""
