"""What is sent of the stage to those who watch it from elsewhere, without input or output."""
