"""What the numbers say: the position as clues, and what one or two of them decide."""
