"""The venue, its furniture, lights and cameras."""
