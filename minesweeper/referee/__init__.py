"""The part that knows the mines and may ask the solver: matches, no-guess boards, review, autoplay."""
