"""Why a cell is safe or a mine, in steps that a person can follow; or why no layout fits."""
