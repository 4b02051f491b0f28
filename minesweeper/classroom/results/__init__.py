"""Writing the results: reports, the table, JSON, the gradebook and Gradescope's file."""
