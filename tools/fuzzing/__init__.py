"""A seeded mutation fuzzer for our own readers. From tools/: `python -m fuzzing [TARGET...]`. Linux only."""
