"""Finding the work: who the students of a class are, and which of their files to mark."""
