"""`printable` was released here, so it stays here too."""

from ..events.printing import printable

__all__ = ["printable"]
