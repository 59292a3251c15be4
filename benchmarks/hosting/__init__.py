"""The processes of the hosting benchmark. Each prints its report as a line of JSON."""
