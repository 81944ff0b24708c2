"""Answers as JSON, and each error as `application/problem+json`."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Generic, NotRequired, TypeVar

from fastapi import Response
from pydantic_core import PydanticSerializationError, to_json
from typing_extensions import TypedDict

from ...engine import Invalid, Refused, UnknownRuleset
from ...events import BadInput, BadLog
from ...events.json_types import CommandData
from ...events.stores import StoreUnavailable
from ..errors import Denied, Forbidden, Stale, Unauthorized, UnknownFight

PRIVATE_HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
_STATUSES = {Unauthorized: 401, Forbidden: 403, UnknownFight: 404, Stale: 409}
_log = logging.getLogger("affray")
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
T = TypeVar("T")


class Json(Response, Generic[T]):
    """An answer that is a `T`. mypy holds the handler to it, and the document is drawn from it."""


class ProblemData(TypedDict):
    """A refusal by the rules has `reason`, `rules` and `choices`. A stale request has `commits`."""

    title: str
    status: int
    code: str
    detail: str
    commits: NotRequired[int]
    faults: NotRequired[list[str]]
    reason: NotRequired[str]
    rules: NotRequired[list[str]]
    choices: NotRequired[list[CommandData]]


def json_response(value: T, status: int = 200) -> Json[T]:
    try:
        # Quicker than `encode`, but it leaves one control character as it is.
        body = to_json(value, ensure_ascii=True).replace(b"\x7f", b"\\u007f")
    except PydanticSerializationError:  # half of a surrogate pair, which only an escape can spell
        body = encode(value).encode()
    return Json(body, status, PRIVATE_HEADERS, "application/json")


class Problem(Exception):
    def __init__(
        self,
        status: int,
        code: str,
        detail: str,
        headers: Mapping[str, str] | None = None,
        **more: object,
    ) -> None:
        self.status = status
        self.code = code
        self.detail = detail
        self.headers = dict(headers or {})
        self.more = more

    def response(self) -> Response:
        title = HTTPStatus(self.status).phrase
        body = {"title": title, "status": self.status, "code": self.code, "detail": self.detail}
        challenge = {"www-authenticate": "Bearer"} if self.status == 401 else {}
        headers = PRIVATE_HEADERS | challenge | self.headers
        return Response(encode(body | self.more), self.status, headers, "application/problem+json")


def problem_of(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case Refused():
            choices = [choice.as_dict() for choice in error.choices]
            told = {"reason": error.reason, "rules": error.rules, "choices": choices}
            return Problem(422, error.code, error.reason, None, **told)
        case Stale():
            return Problem(409, error.code, error.reason, commits=error.commits)
        case Denied():
            return Problem(_STATUSES[type(error)], error.code, error.reason)
        case Invalid():
            return Problem(422, "malformed", str(error), faults=str(error).split("\n"))
        case RecursionError():
            return Problem(422, "malformed", "the body is nested too deep")
        case StoreUnavailable():
            _log.error("the store is unavailable", extra={"cause": str(error)})
            detail = (
                "the database is out of reach or its disk is full, so nothing is acknowledged; "
                "send the same request again later"
            )
            return Problem(503, "store-unavailable", detail, {"retry-after": "1"})
        case UnknownRuleset():
            return Problem(422, "unknown-ruleset", str(error))
        case BadInput():
            return Problem(422, "malformed", str(error))
    _log.error("a request failed", exc_info=error)
    if isinstance(error, BadLog):
        return Problem(500, "damaged-log", "this fight's stored log is damaged; run `affray audit`")
    return Problem(500, "internal", "the server failed, and its log says where")
