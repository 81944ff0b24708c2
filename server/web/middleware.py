"""What every request passes through: its token, the rate limit, its errors and its log line."""

import hmac
import re
import time
from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import Request, Response

from ...engine import Invalid
from ...engine.internal import HOST
from ..campaign import Campaign
from ..campaign_core import Caller
from ..errors import Unauthorized
from ..seating import Token, token_hash
from .describing import Route
from .handlers import Call
from .limits import Limits, RateLimiter
from .logs import write_line
from .problems import Problem, problem_of
from .workers import Workers, current_fight

Handler = Callable[[Call], Awaitable[Response]]
_FIGHT_ID = re.compile("[0-9a-f]{32}")


class Middleware:
    def __init__(
        self, campaign: Campaign, workers: Workers, host_hash: str, limits: Limits
    ) -> None:
        self._campaign = campaign
        self._workers = workers
        self._host_hash = host_hash
        self._tokens = RateLimiter(limits.rate)  # only those that have opened a seat
        self._wrong_tokens = RateLimiter(limits.rate)  # by address

    def endpoint(self, route: Route, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def serve(request: Request) -> Response:
            began, fight = time.perf_counter(), request.path_params.get("id", "")
            log_fields: dict[str, object] = {"fight": fight} if _FIGHT_ID.fullmatch(fight) else {}
            current_fight.set(fight)
            try:
                if route.open_to == "anyone":
                    response = await handler(Call(request, None, fight))
                else:
                    response = await self._authorize_and_handle(route, handler, request, fight)
            except Exception as error:
                problem = problem_of(error)
                response, log_fields["code"] = problem.response(), problem.code
            write_line(
                "info",
                "request",
                method=route.method,
                route=route.path,
                status=response.status_code,
                ms=round((time.perf_counter() - began) * 1000, 1),
                **log_fields,
            )
            return response

        return serve

    async def _authorize_and_handle(
        self, route: Route, handler: Handler, request: Request, fight: str
    ) -> Response:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
        key, address = token_hash(token), request.client.host if request.client else ""
        is_host, known = hmac.compare_digest(key, self._host_hash), key in self._tokens
        caller: Caller = HOST if is_host else Token(token)
        opens: Callable[[str, Any], object] = self._campaign.seat_of
        if route.open_to == "witnesses":
            opens = self._campaign.duty
        if not known:
            self._wrong_tokens.check(address)
        elif not is_host:
            self._tokens.check(key)
            self._tokens.charge(key)
        try:
            if not token:
                raise Unauthorized("no-token", "send a token, as in Authorization: Bearer TOKEN")
            if route.open_to == "host" and not is_host:
                raise Unauthorized("bad-token", "this needs the host's token")
            if route.open_to == "witnesses" and is_host:
                raise Unauthorized("bad-token", "this needs a witness's token")
            if not known:
                if not is_host:
                    await self._workers.call(opens, fight, caller)
                self._tokens.charge(key)
            try:
                return await handler(Call(request, caller, fight))
            except (Problem, Invalid):  # the token was not looked at, and may be revoked
                if known and not is_host:
                    await self._workers.call(opens, fight, caller)
                raise
        except Unauthorized:
            self._wrong_tokens.charge(address)
            raise
