"""Small changes to a program, one at a time."""

import ast
from collections.abc import Iterator

_COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_OPERATORS = (ast.Add, ast.Sub, ast.Mult)
_FIELDS = ("is_mine", "flagged", "revealed", "mines_around")
_PAIRS = [("row", "col"), ("r", "c"), ("i", "j"), ("any", "all"), ("min", "max"), ("int", "round")]
_OTHER_NAME = dict(_PAIRS) | {second: first for first, second in _PAIRS}


def mutants(source: str) -> Iterator[str]:
    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        for field, value in list(ast.iter_fields(node)):
            for other in _changes(node, field, value):
                setattr(node, field, other)
                yield ast.unparse(tree)
            setattr(node, field, value)


def _changes(node, field, value):
    """What else one field of a node might hold."""
    match node, field:
        case ast.Constant(value=bool()), "value":
            yield not value
        case ast.Constant(value=int()), "value":
            yield from (value - 1, value + 1)
        case ast.Constant(value=str()), "value":
            yield value + "0"
        case ast.Compare(), "ops":
            for place in range(len(value)):
                yield from ([*value[:place], kind(), *value[place + 1 :]] for kind in _COMPARISONS)
        case ((ast.BinOp() | ast.AugAssign()), "op"):
            yield from (kind() for kind in _OPERATORS)
        case ast.BoolOp(), "op":
            yield from (ast.And(), ast.Or())
        case ast.Attribute(), "attr" if value in _FIELDS:
            yield from _FIELDS
        case ast.Name(ctx=ast.Load()), "id" if value in _OTHER_NAME:
            yield _OTHER_NAME[value]
        case ((ast.If() | ast.IfExp()), "test"):
            yield from (ast.Constant(True), ast.Constant(False), ast.UnaryOp(ast.Not(), value))
        case (ast.BoolOp(), "values") | (
            ast.List(),
            "elts",
        ):  # a dropped test, or a missing neighbour
            yield from (value[:place] + value[place + 1 :] for place in range(len(value)))
        case ((ast.FunctionDef() | ast.If() | ast.For() | ast.While()), "body"):
            yield from (
                [*value[:place], ast.Pass(), *value[place + 1 :]] for place in range(len(value))
            )
    if isinstance(value, ast.BinOp):
        yield from (value.left, value.right)
    if isinstance(value, ast.UnaryOp):
        yield value.operand
