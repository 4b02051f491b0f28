"""Runs a student's file in a process of its own, for the lab and for the demo."""
