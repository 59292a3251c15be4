"""Several productions behind one web port, each a process that lives only while it has a client (VLNET §3.1)."""
