"""GPU memory that is lent out, and comes back by itself when its borrower lets go."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeAlias

Make: TypeAlias = Callable[[Any, Hashable], tuple[Any, int]]
"""From a context and a key, a new GL object and its size in bytes."""

IDLE_FRAMES = 8
"""How long unused memory is held in case it is wanted again."""


class Block:
    """One GL object. `key` says which others it can stand in for."""

    __slots__ = ("gl", "idle_since", "key", "nbytes", "users")

    def __init__(self, gl: Any, key: Hashable, nbytes: int) -> None:
        self.gl = gl
        self.key = key
        self.nbytes = nbytes
        self.idle_since = 0
        self.users: set[Hashable] = set()


class Loan:
    """Holds a block. Any thread may drop it at any time: that makes no GL call."""

    __slots__ = ("_returned", "block", "gl")
    block: Block
    gl: Any
    _returned: deque[Block]

    def __del__(self) -> None:
        try:  # noqa: SIM105 - It is called hundreds of times a frame.
            self._returned.append(self.block)
        except AttributeError:  # The loan was refused.
            pass


class Pool:
    """Owns every texture and buffer of a renderer, and the objects that bind them together."""

    def __init__(self, ctx: Any) -> None:
        self._ctx = ctx
        self.nbytes = 0
        self.returned: deque[Block] = deque()
        self.frame = 0
        self._blocks: set[Block] = set()
        self._idle: defaultdict[Hashable, list[Block]] = defaultdict(list)
        self.bindings: dict[Hashable, Any] = {}
        self._bound: dict[Hashable, set[Block]] = {}

    def lend(self, loan: Loan, key: Hashable, make: Make) -> None:
        if self.returned:
            self._collect()
        idle = self._idle.get(key)
        block = idle.pop() if idle else self.own(*make(self._ctx, key), key)
        loan.block, loan.gl, loan._returned = block, block.gl, self.returned

    def own(self, gl: Any, nbytes: int = 0, key: Hashable = None) -> Block:
        block = Block(gl, key, nbytes)
        self._blocks.add(block)
        self.nbytes += nbytes
        return block

    def bind(self, key: Hashable, blocks: Iterable[Block], binding: Any) -> Any:
        """Keeps a framebuffer or vertex array in `bindings`, until the first of its blocks goes."""
        self.bindings[key] = binding
        self._bound[key] = set(blocks)
        for block in self._bound[key]:
            block.users.add(key)
        return binding

    def begin_frame(self) -> None:
        self._collect()
        self.frame += 1

    def trim(self, patience: int = IDLE_FRAMES) -> None:
        """Frees what has lain unused for this frame and the `patience` before it."""
        self._collect()
        oldest = self.frame - patience
        for key in [
            key for key, idle in self._idle.items() if idle and idle[0].idle_since < oldest
        ]:
            idle = self._idle[key]
            while idle and idle[0].idle_since < oldest:
                self.free(idle.pop(0))
            if not idle:
                del self._idle[key]

    def free(self, block: Block) -> None:
        for key in block.users.copy():
            self.bindings.pop(key).release()
            for bound in self._bound.pop(key):
                bound.users.remove(key)
        block.gl.release()
        self._blocks.remove(block)
        self.nbytes -= block.nbytes

    def release(self) -> None:
        for block in list(self._blocks):
            self.free(block)

    def _collect(self) -> None:
        while self.returned:
            block = self.returned.popleft()
            block.idle_since = self.frame
            self._idle[block.key].append(block)
