"""The one token that opens every fight."""

from ..events.stores import Store
from .seating import new_token, token_hash


def host_token_hash(
    store: Store, given: str = "", *, renew: bool = False
) -> tuple[str, str | None]:
    """The hash to check against, and the token itself if it was made just now."""
    if given:
        return token_hash(given), None
    token = new_token()
    kept = store.setting("host-token", bytes.fromhex(token_hash(token)), replace=renew).hex()
    return kept, token if kept == token_hash(token) else None
