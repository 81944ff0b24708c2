"""Read-only folds over a fight's events."""

from .fold import Following, Moment, Projection, moments, state_at
from .status import Table, statistics, status, summary
from .story import Passage, story

__all__ = [
    "Following",
    "Moment",
    "Passage",
    "Projection",
    "Table",
    "moments",
    "state_at",
    "statistics",
    "status",
    "story",
    "summary",
]
