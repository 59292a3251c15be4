"""Motion as arrays. Metres, seconds and radians; Z is up; quaternions are w first."""
