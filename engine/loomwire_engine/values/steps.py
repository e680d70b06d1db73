"""Long computations that are written as generators, so that a window can take input between their steps."""

from collections.abc import Callable, Generator
from typing import Generic, TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]


class Stepwise(Generic[T]):
    """One computation, which any of its users may advance. It is done once, and begun anew only after it has raised."""

    def __init__(self, begin: Callable[[], Steps[T]]) -> None:
        self._begin = begin
        self._steps: Steps[T] | None = None
        self._result: T
        self.is_done = False

    def advance(self) -> bool:
        """Takes one step, and says whether it is done."""
        if not self.is_done:
            steps, self._steps = self._steps or self._begin(), None
            try:
                next(steps)
                self._steps = steps
            except StopIteration as end:
                self._result, self.is_done = end.value, True
        return self.is_done

    def steps(self) -> Steps[T]:
        """What is left of it, as a part of another computation."""
        while not self.advance():
            yield
        return self._result

    def result(self) -> T:
        while not self.advance():
            pass
        return self._result


def finished(steps: Steps[T]) -> T:
    return Stepwise(lambda: steps).result()
