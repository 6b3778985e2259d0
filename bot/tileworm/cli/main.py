"""The entry point: finds the command, and turns errors into messages and exit statuses."""

import errno
import gc
import glob
import os
import pkgutil
import signal
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

import tileworm
from tileworm.base.errors import BadInput, MachineCannot, TilewormError
from tileworm.cli import commands
from tileworm.cli.output import print_json, warn

_BROKEN_PIPE_STATUS = 141


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"tileworm {tileworm.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Read, solve and play Bookworm and Boggle-like games. To see it at work: tileworm demo"""


def build_app(wanted: str | None = None) -> typer.Typer:
    """A module of `commands` has a function `command`, or a Typer `group` of them.

    Only the wanted command is imported, so that each starts as fast as it can.
    """
    modules = {found.name.replace("_", "-"): found.name for found in pkgutil.iter_modules(commands.__path__)}
    app = typer.Typer(
        pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback()(_root)
    for name in [wanted] if wanted in modules else modules:
        module = import_module(f"{commands.__name__}.{modules[name]}")
        if hasattr(module, "group"):
            app.add_typer(module.group, name=name)
        else:
            app.command(name)(module.command)
    return app


def run(arguments: list[str]) -> int:
    """Run one command line and give its exit status."""
    try:
        status = _invoke_or_explain(arguments or ["--help"])
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return 128 + signal.SIGINT
    except OSError as error:
        is_pipe = isinstance(error, BrokenPipeError)  # the reader has gone, as `head` does
        if not is_pipe:
            warn(f"tileworm: {error}")
        if is_pipe or error.errno == errno.ENOSPC:  # or Python would complain again as it flushes at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE_STATUS if is_pipe else MachineCannot.exit_status
    return status


def _invoke_or_explain(arguments: list[str]) -> int:
    try:
        return _invoke(arguments)
    except TilewormError as error:
        warn(f"tileworm: {error}")
        if "--json" in arguments:
            print_json({"error": error.to_json()})
        return error.exit_status


def _invoke(arguments: list[str]) -> int:
    try:
        status = build_app(arguments[0])(arguments, prog_name="tileworm", standalone_mode=False)
    except Exception as error:
        # Typer exports no base class for its usage errors.
        if not hasattr(error, "format_message"):
            raise
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "tileworm"
        hint = " Put quotes round anything with spaces." * ("extra argument" in error.format_message())
        raise BadInput(f"{error.format_message()}{hint} See: {command} --help", code="usage") from error
    return status if isinstance(status, int) else 0


def expand_wildcards(arguments: list[str]) -> list[str]:
    """Windows' shells leave `shots/*.jpg` to the program. A rack such as `AB?` is no file name, and stays."""
    expanded = []
    for argument in arguments:
        is_pattern = "*" in argument or ("?" in argument and "." in argument)
        pattern = argument.replace("[", "[[]")  # on Windows, brackets are plain characters
        expanded += (sorted(glob.glob(pattern)) if is_pattern else []) or [argument]  # noqa: PTH207
    return expanded


def main() -> None:
    gc.freeze()  # the libraries live as long as the process; searching them for garbage delays start and exit
    # The matrices here are small: BLAS threads would only spin, and slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed, or the program runs with no console
            setattr(sys, name, Path(os.devnull).open("r" if name == "stdin" else "w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # a narrow code page must not end a command
    sys.exit(run(expand_wildcards(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]))
