"""Errors as responses: the commands' JSON for programs, a page for people."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from tileworm.base.errors import BadInput, MachineCannot, TilewormError, TooLarge
from tileworm.web.rendering import render


class Busy(TilewormError):
    code = "busy"


class Forbidden(TilewormError):
    code = "forbidden"


class TooSlow(TilewormError):
    code = "too-slow"


class Fault(BaseModel):
    code: str
    message: str


class Failure(BaseModel):
    error: Fault


FAILURES: dict[int | str, dict[str, Any]] = {
    413: {"model": Failure, "description": "The upload, the picture or the board is too large."},
    422: {"model": Failure, "description": "There is no board, or the input is bad."},
    503: {"model": Failure, "description": "The server is busy."},
    "4XX": {"model": Failure, "description": "The request can't be parsed, or the address is wrong."},
}
_STATUSES = {Forbidden: 403, TooSlow: 408, TooLarge: 413, Busy: 503, MachineCannot: 503}


def error_response(error: TilewormError) -> Response:
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
    retry = {"Retry-After": "1"} if isinstance(error, Busy) else None
    # A message may quote broken text, which UTF-8 can't encode.
    message = str(error).encode(errors="replace").decode()
    return JSONResponse({"error": {"code": error.code, "message": message}}, status, retry)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(TilewormError)
    async def refused(request: Request, error: TilewormError) -> Response:
        return error_response(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        return error_response(BadInput(f"{place:.80}: {fault['msg']}. See /api.", code="usage"))

    @app.exception_handler(HTTPException)
    async def misdirected(request: Request, error: HTTPException) -> Response:
        status = HTTPStatus(error.status_code)
        if status == HTTPStatus.NOT_FOUND and not request.url.path.startswith("/api/"):
            return render(request, "not_found.html", status_code=status)
        fault = {"code": status.phrase.lower().replace(" ", "-"), "message": f"{error.detail}. See /api."}
        return JSONResponse({"error": fault}, status, error.headers)
