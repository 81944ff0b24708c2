"""What is kept for all the seats that see a fight alike, such as one side's, so it is done once."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from ..engine.internal import history
from ..events.proof.receipts import Signer
from ..projections import View
from ..projections.narration import joined
from ..projections.seen_causes import SeenCauses
from .receipts import receipt_for
from .types import Update


class Outlook:
    """`view` is any one of theirs, so nothing here may ask it for a prompt."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.name = object()  # for caches that must not keep the fight alive

    @cached_property
    def _causes(self) -> SeenCauses:
        return SeenCauses(self.view)

    def tell(self, after: int, until: int, signer: Signer) -> Iterator[Update]:
        """They lack `latest` and what goes with it."""
        view, fight = self.view, self.view.fight
        events = view.seen(after, until)
        for commit in fight.commits[after:until]:
            viewed = list(islice(events, len(commit.events)))
            state = viewed[-1].state if viewed else view.known_state(commit.first_seq - 1)
            logged = view.commit_with(commit, [v.event for v in viewed])
            update: Update = {
                **logged,  # type: ignore[typeddict-item]  # mypy wants optional keys
                "receipt": receipt_for(signer, fight, commit.n).to_plain(),
                "causes": self._causes.of(commit),
                "story": [p.as_dict() for p in joined(v.passage for v in viewed if v.passage)],
                "state": view.picture(state),
                "retracts_to": history.retracts_to(commit),
            }
            if via := (commit.extras or {}).get("via"):
                update["via"] = via
            yield update
        next(events, None)  # at its end, the view notes where to go on from
