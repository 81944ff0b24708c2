"""Things that have been dropped."""

from typing import Generic, NamedTuple, TypeVar

from ..kernel import Point

T = TypeVar("T")


class Lying(NamedTuple, Generic[T]):
    item: T
    at: Point
