"""The replay page: one file that works offline, and the same page played live from a server."""

from .checking import check_page, log_in_page
from .document import live_page, replay_page

__all__ = ["check_page", "live_page", "log_in_page", "replay_page"]
