"""The analyzer: its page and its API."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated

from fastapi import APIRouter, FastAPI, Query, Request, Response

from tileworm.base.errors import BadInput
from tileworm.games.scoring import Game, game_named, game_names
from tileworm.profiles.store import installed_profiles
from tileworm.web.analyzer import answers, jobs
from tileworm.web.analyzer.questions import MAX_LEVEL, BoardQuestion, DefineQuery, FoundQuestion, SolveQuery
from tileworm.web.guard import MAX_UPLOAD_BYTES
from tileworm.web.puzzles.lists import all_lists, list_source
from tileworm.web.rendering import Page, render
from tileworm.web.workers import Pool

PAGE = Page(10, "/", "Analyzer")

_ANY_PICTURE = {"image/*": {"schema": {"type": "string", "format": "binary"}}}
_ANY_BOARD = {
    "required": True,
    "content": {
        **_ANY_PICTURE,
        "text/plain": {"schema": {"type": "string"}, "example": "pers/latg/sine/ters"},
        "application/json": {"schema": {"$ref": "#/components/schemas/Board"}},
    },
}

router = APIRouter()


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    warming = asyncio.create_task(app.state.workers.run(jobs.warm_up))
    yield
    warming.cancel()


@router.get("/", include_in_schema=False)
def page(request: Request) -> Response:
    return render(
        request,
        "analyzer.html",
        games=list(_usable_games()),
        word_lists=all_lists(request.app.state.settings),
        profiles=sorted(installed_profiles()),
        max_level=MAX_LEVEL,
        max_upload_bytes=MAX_UPLOAD_BYTES,
    )


def _usable_games() -> Iterator[Game]:
    for name in game_names():
        with suppress(BadInput):  # a user's broken rules file must not take the page down
            yield game_named(name)


@router.post(
    "/api/solve",
    summary="Solve a picture or a board",
    response_model=answers.Solution,
    openapi_extra={"requestBody": _ANY_BOARD},
)
async def solve(request: Request, query: Annotated[SolveQuery, Query()], workers: Pool) -> Response:
    """The body is a picture, a typed board or a board's JSON. The answer is that of `solve --json`."""
    media_type = request.headers.get("content-type", "").lower()
    if media_type.startswith("multipart/"):
        raise BadInput("Send the file itself as the body, not a form: curl --data-binary @FILE", code="usage")
    is_picture, words = media_type.startswith("image/"), _list_named(query.words, request)
    return _json(await workers.run(jobs.solve_upload, await request.body(), is_picture, query, words))


@router.post(
    "/api/picture",
    summary="Show a picture as the reader sees it",
    response_class=Response,
    responses={200: {"content": {"image/jpeg": {}}}},
    openapi_extra={"requestBody": {"required": True, "content": _ANY_PICTURE}},
)
async def picture(request: Request, workers: Pool) -> Response:
    """Gives the body as a JPEG, turned as its EXIF data say, so that the tiles' boxes fit it."""
    return Response(await workers.run(jobs.upright_jpeg, await request.body()), media_type="image/jpeg")


@router.post("/api/analyze", summary="Correct and solve a board", response_model=answers.Analysis)
async def analyze(question: BoardQuestion, request: Request, workers: Pool) -> Response:
    """Answers as `/api/solve` does, and adds the board's `text`, the `common` words and the `alphabet`."""
    return _json(await workers.run(jobs.analyze, question, _list_named(question.words, request)))


@router.post("/api/compare", summary="Score a player's words", response_model=answers.Comparison)
async def compare(question: FoundQuestion, request: Request, workers: Pool) -> Response:
    """Gives their `listed_points` and `words`, those `refused` with the reason, and the `missed`."""
    return _json(await workers.run(jobs.compare, question, _list_named(question.words, request)))


@router.get("/api/define", summary="Define English words", response_model=answers.Definitions)
async def define(query: Annotated[DefineQuery, Query()], request: Request, workers: Pool) -> Response:
    """Gives `definitions`: for each word that has one, its commonest sense in a line."""
    return _json(await workers.run(jobs.define, query, _list_named(query.words, request)))


def _list_named(name: str, request: Request) -> str:
    return list_source(name, request.app.state.settings)


def _json(encoded: bytes) -> Response:
    return Response(encoded, media_type="application/json")
