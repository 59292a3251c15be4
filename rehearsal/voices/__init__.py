"""Speech: synthesizers, the sounds that they make, and the lips and loudspeaker that follow them."""
