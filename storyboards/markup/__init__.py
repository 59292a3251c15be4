"""Marks up a line in two steps, after Vilhjálmsson's Spark: `functions` says what the words do, `behaviours` how."""
