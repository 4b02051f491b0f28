"""Why a cell is safe, or why a position is impossible."""
