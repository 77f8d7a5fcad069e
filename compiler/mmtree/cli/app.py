"""Dispatch to a command, and turn what it raises into a line and an exit status."""

import errno
import gc
import os
import re
import signal
import sys
import warnings
from collections import Counter
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand

from mmtree_lookup import BadTree, ImpossibleReply, OffTree

from .. import __version__
from ..errors import ARGUMENT, BadInput, Infeasible, without_advice
from ..game import GAMES, RULE_ARGUMENTS
from ..kernel import kernel_name
from .notes import note

COMMANDS = "build", "next", "play", "analyze", "stats", "table", "list", "verify", "render", "export", "import", "serve"
EXIT_STATUS = {BadTree: 1, OffTree: 1, Infeasible: 1, BadInput: 2, ImpossibleReply: 3}
# These commands end their search as at Ctrl-C, whoever asks them to. Windows has no SIGHUP.
SEARCHING = ("build", "next", "analyze", "table", "verify")
SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"mmtree {__version__} ({kernel_name()} kernel)")
        raise typer.Exit


def _mmtree(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and the kernel in use.")
    ] = False,
) -> None:
    """Compile a Mastermind strategy into a decision tree, and play from it.

    Try: mmtree build --strategy entropy --colors 6 --pegs 4
    """


class _Terminated(KeyboardInterrupt):
    """Its argument is the signal's number."""


def _terminate(number: int, _: object) -> None:
    """Later signals are ignored, so that the tree gets saved."""
    for each in SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise _Terminated(number)


class _Command(TyperCommand):
    def invoke(self, ctx: Any) -> None:
        for each in SIGNALS:
            # One that is ignored already, as under nohup, stays so.
            if self.name in SEARCHING and signal.getsignal(each) == signal.SIG_DFL:
                signal.signal(each, _terminate)
        try:
            super().invoke(ctx)
        except _Terminated as stop:
            sys.exit(128 + stop.args[0])

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # A reply such as `-2`, `-1+2` or `--G-Y` is no option.
        ctx.ignore_unknown_options = any(each.name == "history" for each in self.params)
        self._keep_dashes(ctx, args)
        # The parser would read `-hard` as `-h` and more.
        for word in {flag[1:] for option in self.params for flag in option.opts if flag[:2] == "--"} & {*args}:
            raise BadInput(f"there is no option {word}: did you mean -{word}?")
        for option, times in Counter[Any](self.make_parser(ctx).parse_args(list(args))[2]).items():
            if times > 1 and not option.multiple:
                flags = "/".join(option.opts + option.secondary_opts)
                raise BadInput(f"{flags} is given {times} times: keep only the one that you mean")
        return super().parse_args(ctx, args)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """A command's HELP_HEADINGS name the first option under each."""
        headings = getattr(_module(self.name), "HELP_HEADINGS", None)
        if not headings:
            super().format_options(ctx, formatter)
            return
        sections: dict[str, list[Any]] = {}
        for option in self.get_params(ctx):
            if option.name in headings:
                rows = sections[headings[option.name]] = []
            rows.append(option.get_help_record(ctx))
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)

    def _keep_dashes(self, ctx: Any, args: list[str]) -> None:
        """After a guess, `--` is a reply and not the end of the options. Minus signs stand in for its dashes."""
        for place, word in enumerate(args):
            if word == "--" and "--" not in args[:place] and not re.search("=.", args[place - 1]):
                given = self.make_parser(ctx).parse_args(args[:place])[0]
                history, tree = given.get("history"), given.get("tree")
                # Where TREE is left out, the first guess takes its place.
                is_guess = isinstance(tree, str) and tree.isalnum() and not os.path.exists(tree) and tree not in GAMES
                if "history" in given and (is_guess or (isinstance(history, tuple) and history)):
                    args[place] = "−−"


def make_app(verbs: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_mmtree)
    for verb in verbs:
        app.command(verb, cls=_Command)(_module(verb).command)
    return app


def run() -> None:
    _prepare_streams()
    warnings.showwarning = lambda message, *_: note(f"note: {in_flags(message)}")
    try:
        try:
            app = make_app(_verbs())
            gc.freeze()
            gc.enable()
            # Typer would expand the * of `--cors *` on Windows, and any %NAME%.
            app(prog_name="mmtree", windows_expand_args=False)
        finally:
            sys.stdout.flush()
    except tuple(EXIT_STATUS) as error:
        _fail(in_flags(error), next(status for kind, status in EXIT_STATUS.items() if isinstance(error, kind)))
    except OSError as error:
        # What could not be written is dropped, or Python would try again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows calls a closed pipe an invalid argument.
        is_closed_on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or is_closed_on_windows:
            sys.exit(1)
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error), 1)
    except MemoryError:
        _fail("out of memory: try smaller rules" + (", fewer --jobs, or --sample" if _verbs() == ["build"] else ""), 1)


def in_flags(message: object) -> str:
    """A message of the library, with the running command's flags in place of the arguments that it mentions."""
    commands = typer.main.get_command(make_app(_verbs())).commands  # type: ignore[attr-defined]
    options = [option for command in commands.values() for option in command.params]
    flags = {flag for option in options for flag in option.opts}

    def flag_for(argument: re.Match[str]) -> str:
        flag, value = "--" + argument[1].replace("_", "-"), argument[2]
        if flag not in flags and argument[1] not in RULE_ARGUMENTS:
            return argument[0]
        if value == "False":
            return flag.replace("--no-", "--")
        return flag if value in (None, "True") else f"{flag} {value}"

    absent = [name for name in (*RULE_ARGUMENTS, "palette") if "--" + name.replace("_", "-") not in flags]
    return re.sub(ARGUMENT, flag_for, without_advice(message, absent))


def _module(verb: Any) -> Any:
    return import_module(".import_" if verb == "import" else f".{verb}", __package__)


def _verbs() -> list[str]:
    # Only the command that runs is imported: a lookup should not wait for the compiler.
    return [verb for verb in sys.argv[1:2] if verb in COMMANDS] or list(COMMANDS)


def _prepare_streams() -> None:
    """A stream that the caller closed acts as /dev/null, and a character that the terminal lacks prints as `?`."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        getattr(sys, name).reconfigure(errors="replace")


def _fail(message: str, status: int) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(status)
