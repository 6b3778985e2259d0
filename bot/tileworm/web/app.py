"""The application: every module of `pages`, behind the guard."""

import pkgutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from importlib import import_module

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

import tileworm
from tileworm.web import assets, pages
from tileworm.web.errors import FAILURES, handle_errors
from tileworm.web.guard import Guard
from tileworm.web.settings import Settings
from tileworm.web.workers import Workers


def create_app(settings: Settings) -> FastAPI:
    modules = [
        import_module(f"{pages.__name__}.{found.name}") for found in pkgutil.iter_modules(pages.__path__)
    ]

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            app.state.workers = stack.enter_context(closing(Workers(settings.jobs)))
            for module in modules:
                if hasattr(module, "lifespan"):
                    await stack.enter_async_context(module.lifespan(app))
            yield

    # FastAPI's own pages of documentation load their scripts from another site.
    app = FastAPI(
        title="tileworm", version=tileworm.__version__, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.state.settings = settings
    app.state.pages = sorted(module.PAGE for module in modules if hasattr(module, "PAGE"))
    for module in (assets, *modules):
        app.include_router(module.router, responses=FAILURES)
    handle_errors(app)
    app.add_middleware(GZipMiddleware, minimum_size=2_000, compresslevel=1)
    app.add_middleware(Guard, host_names=settings.host_names)
    return app
