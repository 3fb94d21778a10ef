"""Tell a loop that waits for another thread from one that gets on by itself."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Set
from typing import Literal, NamedTuple

from hipify.cpp.expressions import CASTS, arguments_of
from hipify.cpp.flow import JUMPS, called_name, guards_of, is_assigned, jump_at_end, without_casts
from hipify.cpp.model import Model
from hipify.cpp.nodes import LOOPS, Node, ancestors, declared_name, field, operator_of, text_of, user_of, walk
from hipify.cpp.parser_text import ASM_KEYWORDS
from hipify.cpp.syntax import parse_expression

_SWAPS = (b"atomicExch", b"exchange", b"test_and_set", b"__nv_atomic_exchange")
_COMPARES = (b"atomicCAS", b"compare_exchange", b"__nv_atomic_compare_exchange")
_LOADS = (b"load", b"test", b"__ldcv", b"__ldcg", b"__nv_atomic_load", b"ThreadLoad")
_PTX_LOADS = (b"ld.acquire", b"ld.volatile", b"ld.relaxed", b"ld.global.acquire", b"ld.global.cg")
_UPDATES = (b"atomic", b"fetch_", b"store", b"clear", b"__nv_atomic", b"__st")
_IDLE = (b"__nanosleep", b"__threadfence", b"atomic_thread_fence", b"min", b"max", *CASTS)
_DEEPEST_CALL = 3


class Access(NamedTuple):
    """A use of memory that threads share."""

    kind: Literal["swap", "compare", "load", "update"]
    """A swap or a comparison whose result is dropped is an update."""
    location: bytes
    """The variable or member that holds it or points to it."""
    node: Node
    """In the code that was asked about, so it may be a call that leads to the access."""


class Wait(NamedTuple):
    location: bytes
    is_lock: bool
    """It writes when it succeeds."""


def location_of(node: Node | None) -> bytes:
    """The `b` of `&a->b[c]` and of `*(b + c)`."""
    while node and (node := without_casts(node)).type in (
        "pointer_expression",
        "subscript_expression",
        "binary_expression",
    ):
        node = field(node, "argument") or field(node, "left")
    return text_of(field(node, "field") or node)


def accesses(model: Model, code: Node, depth: int = 0) -> Iterator[Access]:
    """Atomic calls, volatile reads and plain writes through pointers, also behind calls and macros."""
    for node in walk(code):
        if node.type == "call_expression":
            yield from _by_call(model, node, depth)
        elif is_assigned(node):
            if node.type != "identifier" or not _is_local(model, node):
                yield Access("update", location_of(node), node)
        elif _is_volatile_read(model, node):
            yield Access("load", location_of(node), node)


def _by_call(model: Model, call: Node, depth: int) -> Iterator[Access]:
    name, arguments = called_name(call), arguments_of(call)
    if _is_asm(model, call):
        statement = model.syntax.statement(call.start_byte)
        if any(load in model.source.text[call.start_byte : statement.end_byte] for load in _PTX_LOADS):
            last = next((each for each in ancestors(call) if each.type == "call_expression"), call)
            yield Access("load", location_of(next(iter(arguments_of(last)), None)), call)
    elif depth < _DEEPEST_CALL and model.preprocessor.definitions(name, call.start_byte):
        for tokens in model.preprocessor.expansions(text_of(call), call.start_byte):
            expanded = parse_expression(b" ".join(tokens))
            calls = (each for each in walk(expanded) if called_name(each)) if expanded else ()
            yield from (found for each in calls if (found := _atomic(each, call)))
    elif callees := [each for each in model.callees(call) if each.body]:
        for callee in callees if depth < _DEEPEST_CALL else ():
            names = (text_of(declared_name(field(each, "declarator"))) for each in callee.parameters)
            passed = dict(zip(names, map(location_of, arguments), strict=False))
            for kind, location, _ in accesses(model.for_file(callee.file), callee.body or call, depth + 1):
                yield Access(kind, passed.get(location, location), call)
    elif found := _atomic(call, call):
        yield found


def _atomic(call: Node, written: Node) -> Access | None:
    """`written` is the call itself, or the use of the macro that it comes from."""
    name, arguments = called_name(call), arguments_of(call)
    receiver = field(call, "function", "argument")
    location = location_of(receiver or next(iter(arguments), None))
    operands = [text_of(without_casts(each)).rstrip(b"uUlL") for each in arguments[receiver is None :]]
    if name.startswith(_SWAPS + _COMPARES):
        is_discarded = (user := user_of(written)) is not None and user.type == "expression_statement"
        return Access(
            "update" if is_discarded else "swap" if name.startswith(_SWAPS) else "compare", location, written
        )
    if name in _LOADS or (name.startswith((b"atomic", b"fetch_")) and operands[:1] == [b"0"]):
        return Access("load", location, written)
    if name.lower().replace(b"_", b"").startswith((b"ldacq", b"ldvol", b"loadacq", b"loadvol", b"loadrel")):
        return Access("load", location, written)
    return Access("update", location, written) if name.startswith(_UPDATES) and location else None


def _is_local(model: Model, name: Node) -> bool:
    return any(
        each.local and b"__shared__" not in model.specifiers_of(each)
        for each in model.lookup(name.start_byte)
    )


def _is_volatile_read(model: Model, node: Node) -> bool:
    if node.type not in ("identifier", "pointer_expression", "subscript_expression", "field_expression"):
        return False
    is_shared = (each.is_volatile and not each.layers for each in model.types_of(node))
    return any(is_shared) and (node.type != "identifier" or not model.file.declaration_at(node.start_byte))


def _is_asm(model: Model, node: Node) -> bool:
    """The tree has its operands as a chain of calls. This is the first."""
    return bool(called_name(node)) and model.source.word_at(node.start_byte) in ASM_KEYWORDS


def names_in(node: Node | None) -> set[bytes]:
    return {text_of(each) for each in walk(node) if each.type == "identifier"} if node else set()


def innermost_loop(node: Node) -> Node | None:
    return next((each for each in ancestors(node) if each.type in LOOPS), None)


def target_of(jump: Node) -> Node | None:
    """The loop or the switch that a `break` or a `continue` is meant for."""
    types = {"break_statement": LOOPS | {"switch_statement"}, "continue_statement": LOOPS}.get(jump.type, ())
    return next((each for each in ancestors(jump) if each.type in types), None)


class _Loop:
    """What one iteration does to the variables that decide whether there is another."""

    def __init__(self, node: Node) -> None:
        self.node = node
        parts = (field(node, name) for name in ("condition", "update", "body"))
        self.inside = [each for part in parts if part for each in walk(part)]
        self.given: dict[bytes, list[Node]] = defaultdict(list)
        for each in self.inside:
            target = (
                field(each, "left") or field(each, "argument") or declared_name(field(each, "declarator"))
            )
            if target and each.type in ("assignment_expression", "update_expression", "init_declarator"):
                value = field(each, "value") or (field(each, "right") if operator_of(each) == b"=" else None)
                is_variable = target.type in ("identifier", "field_expression")
                self.given[min(names_in(target), default=b"") if is_variable else b""].append(value or each)
        self.given.pop(b"", None)
        self.exits = [each for each in self.inside if each.type in JUMPS and self._leaves(each)]

    def _leaves(self, jump: Node) -> bool:
        target = target_of(jump)
        return target is None or (target == self.node and jump.type == "break_statement")

    def conditions_of(self, node: Node) -> list[Node]:
        return [each for each, _ in guards_of(node) if each.start_byte > self.node.start_byte]

    def inputs(self, nodes: list[Node], *, with_conditions: bool = False) -> list[Node]:
        """These expressions, and those in the loop that their values come from."""
        found, followed = list(nodes), set[bytes]()
        for node in found:
            for name in (names_in(node) & self.given.keys()) - followed:
                followed.add(name)
                found += self.given[name]
                if with_conditions:
                    found += [each for value in self.given[name] for each in self.conditions_of(value)]
        return found

    def advances(self, name: bytes) -> bool:
        """Its next value follows from its last, as that of a counter does."""
        return any(name in names_in(each) for each in self.inputs(self.given[name]))

    def is_idle(self, polls: Set[Node], flags: Set[bytes]) -> bool:
        """It does nothing but poll, until it has succeeded."""
        last = (each for each in self.inside if each.type == "if_statement")
        done = [arm for each in last if (arm := field(each, "consequence")) and self._ends(arm, flags)]
        return not any(
            (called_name(each) and each not in polls and not called_name(each).startswith(_IDLE))
            or (is_assigned(each) and each.type != "identifier")
            for each in self.inside
            if not any(arm.start_byte <= each.start_byte < arm.end_byte for arm in done)
        )

    def _ends(self, arm: Node, flags: Set[bytes]) -> bool:
        return jump_at_end(arm) in self.exits or any(
            is_assigned(each) and text_of(each) in flags for each in walk(arm)
        )


def loops_of(model: Model) -> list[Node]:
    """Those that may be the device's, in the order of the text."""
    found = [*model.device_nodes(b"while", *LOOPS), *model.device_nodes(b"for", "for_statement")]
    return sorted(found, key=lambda loop: loop.start_byte)


def tried_locks(model: Model, node: Node) -> list[Access]:
    """Where a loop's own iterations may take a lock."""
    calls = (each for each in walk(node) if called_name(each) and innermost_loop(each) == node)
    tested = (each for each in calls if (user := user_of(each)) and user.type != "expression_statement")
    own = [each for call in tested for each in _by_call(model, call, 0) if each.kind in ("swap", "compare")]
    return [each for each in own if not _expects_what_it_read(model, _Loop(node), each)]


def wait_of(model: Model, node: Node) -> Wait | None:
    """What a loop waits for, if only another thread's write can end it."""
    if _counts(node):
        return None
    loop = _Loop(node)
    tests = [each for jump in loop.exits for each in loop.conditions_of(jump)]
    deciding = loop.inputs([*filter(None, [field(node, "condition")]), *tests], with_conditions=True)
    names = {name for each in deciding for name in names_in(each)}
    if any(map(loop.advances, names & loop.given.keys())) or not names.isdisjoint((b"clock", b"clock64")):
        return None
    statements = [each for each in loop.inside if _is_asm(model, each) and names_in(each) & names]
    found = [access for each in (*deciding, *statements) for access in accesses(model, each)]
    if any(_expects_what_it_read(model, loop, each) for each in found):
        return None
    if lock := next((each for each in found if each.kind in ("swap", "compare")), None):
        return Wait(lock.location, True)
    polls = [each for each in found if each.kind == "load"]
    if len(polls) < len(found) or not polls or not loop.is_idle({each.node for each in polls}, names):
        return None
    return Wait(polls[0].location, False)


def _counts(loop: Node) -> bool:
    """Its head steps a variable that it tests, as most do."""
    step = field(loop, "update")
    counter = field(step, "argument") or (field(step, "left") if operator_of(step) != b"=" else None)
    return text_of(counter) in names_in(field(loop, "condition"))


def _expects_what_it_read(model: Model, loop: _Loop, access: Access) -> bool:
    """The retry of a lock-free update, in which some thread always succeeds."""
    if access.kind != "compare":
        return False
    name, arguments = called_name(access.node), arguments_of(access.node)
    expected = arguments[name.startswith(b"atomicCAS") :][:1] if name.startswith(_COMPARES) else arguments
    if name.startswith(b"compare_exchange") and not any(
        names_in(each) & loop.given.keys() for each in expected
    ):
        return True  # The call itself stores what it read there.
    sources = (value for each in expected for name in names_in(each) for value in loop.given.get(name, ()))
    return any(model.value_of(each) is None and names_in(each) for each in sources)
