"""Small changes to a program, one at a time."""

import ast
import re
from functools import cache

from minesweeper import starter
from minesweeper.classroom.students.line_meter import add_meter

_COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_OPERATORS = (ast.Add, ast.Sub, ast.Mult)
_BLOCK_FIELDS = ("is_mine", "flagged", "revealed", "mines_around")
# Names that are easy to write for each other.
_PAIRS = [("row", "col"), ("r", "c"), ("i", "j"), ("any", "all"), ("min", "max"), ("int", "round")]
_OTHER_NAME = dict(_PAIRS) | {second: first for first, second in _PAIRS}


def load(source, meter):
    """Run some source, and return what it defines."""
    names = meter.hooks | {"neighbours": starter.neighbours}
    exec(_compiled(source), names)
    return names


@cache
def _compiled(source):
    # Only a while loop can run for ever, so no other code needs the meter.
    if "while" not in source:
        return compile(source, "mutant", "exec")
    tree = ast.parse(source)
    add_meter(tree)
    return compile(tree, "mutant", "exec")


@cache
def mutants(source):
    """The source with each small change in turn."""
    tree = ast.parse(source)
    changed = set()
    for node in list(ast.walk(tree)):
        for field, value in list(ast.iter_fields(node)):
            for other in _changes(node, field, value):
                setattr(node, field, other)
                changed.add(ast.unparse(tree))
            setattr(node, field, value)
    return sorted(changed - {source})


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
            for comparison in _COMPARISONS:
                yield from _each_replaced(value, [comparison()])
        case ((ast.BinOp() | ast.AugAssign()), "op"):
            yield from (operator() for operator in _OPERATORS)
        case ast.BoolOp(), "op":
            yield from (ast.And(), ast.Or())
        case ast.Attribute(), "attr" if value in _BLOCK_FIELDS:
            yield from _BLOCK_FIELDS
        case ast.Name(ctx=ast.Load()), "id" if value in _OTHER_NAME:
            yield _OTHER_NAME[value]
        case ((ast.If() | ast.IfExp()), "test"):
            yield from (ast.Constant(True), ast.Constant(False), ast.UnaryOp(ast.Not(), value))
        case (ast.BoolOp(), "values") | (ast.List(), "elts"):
            # A dropped test, or a missing neighbour.
            yield from _each_replaced(value, [])
        case ((ast.FunctionDef() | ast.If() | ast.For() | ast.While()), "body"):
            yield from _each_replaced(value, [ast.Pass()])
    if isinstance(value, ast.BinOp):
        yield from (value.left, value.right)
    if isinstance(value, ast.UnaryOp):
        yield value.operand


def _each_replaced(items, replacement):
    """The list with each of its items in turn replaced by the items of another."""
    for place in range(len(items)):
        yield items[:place] + replacement + items[place + 1 :]


@cache
def with_its_helpers(source, function):
    """The source of one function of a file, and of the helpers and constants that it names."""
    parts = {}
    for node in ast.parse(source).body:
        name = node.name if isinstance(node, ast.FunctionDef) else node.targets[0].id
        parts[name] = ast.unparse(node)
    if function not in parts:
        return ""
    used = re.findall(r"\w+", parts[function])
    text = "\n".join(part for name, part in parts.items() if name in used)
    # Lay it out as its mutants will be.
    return ast.unparse(ast.parse(text))
