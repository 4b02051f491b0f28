"""Benchmarks: ``python -m tests.benchmarks``. They are not tests, and pytest does not run them."""
