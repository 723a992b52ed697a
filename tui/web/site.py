"""A seat's page, its updates, and the one thing that it can send."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import suppress
from hashlib import sha256
from time import monotonic
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from rules.model.messages import N_, Message, Wording
from tui.web import pages
from tui.web.connections import MOST_WAITING, Connections
from tui.web.snapshot import Answer, Doubt, OddTotal, Reply, Seat, Snapshot
from tui.words.catalogue import accepted_language, language, use_language
from tui.words.phrases import translate_words_of

MOST_BODY_BYTES = 1024
FREE_GUESSES, GUESSING_S = 10, 10  # past so many wrong codes in so long, each is kept waiting
_HELD_S = 1
_PULSE_S = 3  # page.js takes a longer silence for a lost connection
_OURS = "x-turnkeeper"  # a page believes nothing without it, as anything may answer at this address
_RETRY = "retry: 1000\n\n"

_WRONG_LINK = N_("This link does not lead to a seat. Ask the GM for yours.")
_TOO_MANY = N_("Too many wrong links have been tried. Check yours, and wait a moment.")
_REVOKED = N_("The GM has replaced this link. Ask for your new one.")
_TOO_LATE = Message("That roll is no longer asked for, so this answer did not count.")
_NO_RESULT = Message("That does not answer this roll. Type the number that you got.")


def _code_hash(code: str) -> bytes:
    """Return the hash by which a seat's code is looked up, so that the time it takes tells nothing of it."""
    return sha256(code.lower().encode(errors="replace")).digest()


def _event(name: str, text: str) -> str:
    """Return a server-sent event with this name and text."""
    return f"event: {name}\n" + "".join(f"data: {line}\n" for line in text.splitlines() or [""]) + "\n"


def _html(text: str, status: int = 200) -> Response:
    """Return an HTML response under the page's content security policy."""
    return HTMLResponse(text, status, {"content-security-policy": pages.POLICY})


def _refusal(notice: str, status: int, word: str) -> Response:
    """Return a notice, with the word that tells an open page why it has no seat."""
    refusal = _html(pages.notice(notice), status)
    refusal.headers[_OURS] = word
    return refusal


async def _form(request: Request) -> dict[str, str] | None:
    """Return the fields of a posted form, or None if it is too long or never all came."""
    body = b""
    with suppress(ClientDisconnect):
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BODY_BYTES:
                return None
        return dict(parse_qsl(body.decode(errors="replace")))
    return None


class Site:
    """The web application: each seat's page, drawn from the latest snapshot, and the answers it sends."""

    def __init__(
        self, snapshot: Snapshot, answered: Callable[[Answer], None], connections: Connections, language: str
    ) -> None:
        self._answered = answered
        self._connections = connections
        self._usual_language = language
        self._changed = asyncio.Event()
        self._wrong_at: deque[float] = deque(maxlen=FREE_GUESSES + 1)
        self._held = 0
        self._on_their_way: dict[tuple[str, str], asyncio.Future[bool]] = {}
        self.publish(snapshot)
        self.app = Starlette(
            routes=[
                Route("/{code}", self._page),
                Route("/{code}", self._answer, methods=["POST"]),
                Route("/{code}/events", self._events),
                Route("/{code}/scene", self._polled_scene),
                Route("/{code}/", self._page),
                Route("/{path:path}", self._page, methods=["GET", "POST"]),
            ]
        )

    def publish(self, snapshot: Snapshot) -> None:
        """Serve this snapshot from now on, and wake the pages that follow the game."""
        self._snapshot = snapshot
        self._seats = {_code_hash(seat.code): seat for seat in snapshot.seats}
        self._revoked = set(map(_code_hash, snapshot.revoked))
        self._drawn: dict[tuple[str, str], str] = {}
        self._changed.set()
        self._changed = asyncio.Event()

    def _scene(self, seat: Seat) -> str:
        """Return the HTML of a seat's scene. It is drawn once for all who share a seat and a language."""
        if (key := (seat.code, language())) not in self._drawn:
            translate_words_of(self._snapshot.pack)
            self._drawn[key] = pages.scene(seat)
        return self._drawn[key]

    def _admit(self, request: Request) -> Seat | None:
        """Return the seat whose code is in a request's path, if any, and switch to the request's language."""
        use_language(accepted_language(request.headers.get("accept-language", "")) or self._usual_language)
        return self._seats.get(_code_hash(request.path_params.get("code", "")))

    async def _turn_away(self, request: Request) -> Response:
        """Return the refusal for a wrong or revoked code, after a delay if there have been many guesses.

        A right code never comes here, so guessing locks nobody out.
        """
        if _code_hash(request.path_params.get("code", "")) in self._revoked:
            return _refusal(_REVOKED, 404, "revoked")
        self._wrong_at.append(monotonic())
        if len(self._wrong_at) <= FREE_GUESSES or monotonic() - self._wrong_at[0] > GUESSING_S:
            return _refusal(_WRONG_LINK, 404, "unknown")
        if self._held < MOST_WAITING:
            self._held += 1
            await asyncio.sleep(_HELD_S)
            self._held -= 1
        return _refusal(_TOO_MANY, 429, "unknown")

    def _whole_page(
        self, seat: Seat, status: int = 200, problem: Wording = "", doubt: Doubt | OddTotal | None = None
    ) -> Response:
        """Return a response with a seat's whole page."""
        return _html(pages.whole(seat, self._scene(seat), problem, doubt), status)

    async def _page(self, request: Request) -> Response:
        """Answer a request for a seat's page."""
        seat = self._admit(request)
        return self._whole_page(seat) if seat else await self._turn_away(request)

    async def _polled_scene(self, request: Request) -> Response:
        """Answer a page that polls, as no stream gets through to it: with its scene, if that has changed."""
        if not (seat := self._admit(request)):
            return await self._turn_away(request)
        self._connections.asked(seat.code)
        scene = self._scene(seat)
        version = sha256(scene.encode()).hexdigest()[:16]
        is_news = request.query_params.get("since") != version
        return Response(scene if is_news else "", 200, {_OURS: version}, "text/plain")

    async def _events(self, request: Request) -> Response:
        """Answer a request for the stream of a seat's updates."""
        if not (seat := self._admit(request)):
            return await self._turn_away(request)
        if request.client and request.method == "GET":
            self._connections.follows((request.client.host, request.client.port), seat.code)
        unbuffered = {"x-accel-buffering": "no"}
        return StreamingResponse(self._updates(seat.code), 200, unbuffered, "text/event-stream")

    async def _updates(self, code: str) -> AsyncIterator[str]:
        """Yield a seat's scene whenever it changes, and a pulse in between, for as long as the seat lasts.

        Nothing queues for a slow page: it gets the scene as it stands when it is ready for more.
        """
        yield _RETRY
        sent, sent_at = "", monotonic()
        while seat := self._seats.get(_code_hash(code)):
            changed, scene = self._changed, self._scene(seat)
            # A secret step sends nothing, and does not even put off the pulse.
            if scene != sent or monotonic() - sent_at >= _PULSE_S:
                yield _event("pulse", "") if scene == sent else _event("scene", scene)
                sent, sent_at = scene, monotonic()
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), sent_at + _PULSE_S - monotonic())
        if _code_hash(code) in self._revoked:
            yield _event("revoked", "")

    async def _answer(self, request: Request) -> Response:
        """Check a player's posted answer to a roll, and hand it to the live screen or say what is wrong."""
        form = await _form(request) if self._admit(request) else {}
        if not (seat := self._admit(request)):  # again, as the body may have been slow
            return await self._turn_away(request)
        if form is None:
            return self._whole_page(seat, 413, _NO_RESULT)
        token, question = form.get("asked", ""), seat.question
        if token and seat.answered == token:  # a second tap
            return RedirectResponse(f"/{seat.code}", 303)
        if not question or question.token != token:
            return self._whole_page(seat, 409, _TOO_LATE)
        text = (
            None
            if "roll" in form and question.has_dice
            else form.get("meant", form.get("result", "")).strip()
        )
        if text and "mark" in form and question.mark:
            text = _marked_critical(text)
        reply = Reply(text, form.get("modifier", "").strip(), "one" in form, "plain" in form)
        if problem := question.problem_with(reply):
            return self._whole_page(seat, 422, problem)
        if text and (face := question.face_implied_by(reply)):
            return self._whole_page(seat, 422, doubt=Doubt(token, text, face))
        if odd_total := question.odd_total_in(reply):
            return self._whole_page(seat, 422, doubt=odd_total)
        if await self._hand_over(seat.code, token, reply):
            return RedirectResponse(f"/{seat.code}", 303)
        seat = self._admit(request)
        return self._whole_page(seat, 409, _TOO_LATE) if seat else await self._turn_away(request)

    async def _hand_over(self, code: str, token: str, reply: Reply) -> bool:
        """Pass a reply to the live screen, and return whether it counted.

        However often it is sent, the live screen hears of it once.
        """
        if (key := (code, token)) not in self._on_their_way:
            answer = Answer(code, token, reply, Future())
            self._on_their_way[key] = outcome = asyncio.wrap_future(answer.counted)
            outcome.add_done_callback(lambda _: self._on_their_way.pop(key))
            self._answered(answer)
        return await asyncio.shield(self._on_their_way[key])


def _marked_critical(text: str) -> str:
    """Return a typed result with the `!` of a critical after its number, and before any kind of damage."""
    number = text[: next((place for place, letter in enumerate(text) if letter.isalpha()), len(text))]
    return f"{number.rstrip('! ')}! {text[len(number) :]}".strip()
