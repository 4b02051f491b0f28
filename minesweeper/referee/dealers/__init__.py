"""Deals the kinds of board that need no guess. docs/solver.rst explains the method.

``no_guess`` finds a board that can be cleared by proof. ``logic`` then makes it take enough
thought, as ``stalls`` measures that. All play on a ``bitboard``, which is there for speed.
"""
