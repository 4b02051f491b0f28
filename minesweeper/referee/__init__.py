"""The part that knows the mines and may ask the solver: matches, dealing by logic, and review."""
