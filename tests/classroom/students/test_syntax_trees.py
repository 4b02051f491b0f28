"""Finding things in a student's tree."""

import ast

from minesweeper.classroom.students.syntax_trees import statements_in
from tests.classroom.styles import SAME_FILL, TIDY

CLAUSES = "try:\n    a\nexcept OSError:\n    b\nelse:\n    c\nfinally:\n    with d: e\n"


def test_the_statements_are_those_that_a_walk_of_every_node_finds():
    tree = ast.parse(TIDY + SAME_FILL["matches on its Block"] + CLAUSES)
    assert statements_in(tree) == [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
