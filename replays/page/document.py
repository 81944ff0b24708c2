"""Puts the page's own files, a fight's data and its log together as one HTML document."""

import html
import json
import warnings
from base64 import b64encode
from functools import cache
from importlib import metadata
from typing import NamedTuple

from ...analysis.simulation import Progress
from ...engine import Fight
from ...engine.internal import REFEREE, MapPicture
from ...events import BadInput
from ...events.codec.log import pack_log
from ...events.limits import MAX_PAGE_BYTES, in_units
from ...events.printing import printable
from .map_picture import picture_block
from .page_data import page_data
from .page_files import filled, page_file, page_script, page_style, pinned

# Every release must find the log of every other, so this never changes.
LOG_TAG = '<script id="affray-log" type="application/octet-stream">'
DATA_TAG = '<script id="affray-data" type="application/json">'
# This comes before even the style. The script comes last and takes it away, so it stays if any of
# the file is missing.
_UNFINISHED = (
    '<p id="unfinished" class="alarm">This page has not finished loading. If this message stays, '
    "the file was cut short or changed, or scripts are turned off. Ask for the file again.</p>\n"
)


class Parts(NamedTuple):
    """What varies from one page to another, each as it stands in the document."""

    release: str
    title: str
    style: str
    script: str
    blocks: str = ""
    connect: str = "'none'"
    notice: str = ""


def replay_page(
    fight: Fight,
    seat: str | None = REFEREE,
    progress: Progress | None = None,
    *,
    picture: MapPicture | None = None,
) -> str:
    """The fight as that seat may see it. Only the referee's page holds the log and the odds.

    `progress` is given amounts that add up to the number of the fight's commits. `picture`
    goes under the map; by default it is the scenario's, which a loaded log does not have.
    """
    data = page_data(fight, seat, progress)
    # With no `<` in it, no name can end the block.
    packed = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    blocks = f"{DATA_TAG}{packed}</script>"
    if data["seat"] == REFEREE:
        blocks += f"\n{LOG_TAG}{b64encode(pack_log(fight.log.records)).decode()}</script>"
    title = html.escape(printable(data["title"])).encode("ascii", "xmlcharrefreplace").decode()
    style = page_style("shared/page.css", "replay/replay.css")
    script = page_script("replay/main.js")
    parts = Parts(release(), title, style, script, blocks, notice=_UNFINISHED)
    page = _document(parts)
    if len(page.encode()) > MAX_PAGE_BYTES:
        limit = in_units(MAX_PAGE_BYTES)
        raise BadInput(f"the page would pass the limit of {limit}; share the .affray file")
    picture = picture or fight.scenario.map_picture
    if picture and picture.data:
        block = picture_block(picture)
        if len(page) + len(block) <= MAX_PAGE_BYTES:
            return _document(parts._replace(blocks=blocks + block))
        room = in_units((MAX_PAGE_BYTES - len(page)) * 3 // 4)
        advice = "save it smaller, or as a JPEG or WebP"
        warnings.warn(
            f"the page has room for a picture of {room}, so the map's is left out; {advice}",
            stacklevel=2,
        )
    return page


@cache
def live_page() -> str:
    """The page that a server gives at `/play#fight=ID&token=TOKEN`. It holds no fight."""
    style = page_style("shared/page.css", "play/play.css", "play/referee/referee.css")
    return _document(
        Parts(release(), "affray", style, page_script("play/main.js"), connect="'self'")
    )


@cache
def host_page() -> str:
    """The page that a server gives at `/#token=TOKEN`."""
    parts = Parts(release(), "affray", page_style("host/host.css"), page_script("host/main.js"))
    return _document(parts._replace(connect="'self'"), "host/host.html")


@cache
def release() -> str:
    try:
        return metadata.version("affray")
    except metadata.PackageNotFoundError:  # copied into a project, and not installed
        return "0"


def _document(parts: Parts, template: str = "shared/page.html") -> str:
    policy = (
        f"default-src 'none'; script-src {pinned(parts.script)}; "
        f"style-src {pinned(parts.style)}; img-src data: blob:; connect-src {parts.connect}; "
        "base-uri 'none'; form-action 'none'"
    )
    slots = parts._asdict() | {"policy": policy}
    return filled(page_file(template), slots)
