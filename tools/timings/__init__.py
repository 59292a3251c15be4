"""Times every operator, panel, command and page on a usual production and on one ten times its size."""
