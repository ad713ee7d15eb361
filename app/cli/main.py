"""The entry point: gathers the commands, and turns our errors into messages."""

import atexit
import gc
import os
import signal
import threading
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from topicgraph.cli import commands
from topicgraph.errors import TopicgraphError
from topicgraph.progress import set_quiet

SECONDS_TO_STOP = 5


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TopicgraphError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="topicgraph")
@click.option("--quiet", "-q", is_flag=True, help="Show no progress and no notes.")
def main(quiet: bool) -> None:
    """Topic analysis that lives in a graph database.

    \b
    Example:
      topicgraph demo
      topicgraph run abstracts.csv --name covid
    """
    set_quiet(quiet)
    # Later imports and the exit would otherwise spend much time on collections.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if threading.current_thread() is threading.main_thread():
        usual = signal.signal(signal.SIGINT, _interrupt)
        click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGINT, usual))


def _interrupt(*_: object) -> None:
    """Unwind, but leave anyway if that takes long: stored data survives an exit at any moment."""
    deadline = threading.Timer(SECONDS_TO_STOP, os._exit, [130])
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt


def _add_commands() -> None:
    """Add each command that a file in commands/ defines, unless a group there holds it."""
    for found in iter_modules(commands.__path__):
        members = vars(import_module(f"{commands.__name__}.{found.name}")).values()
        defined = [member for member in members if isinstance(member, click.Command)]
        held = [sub for group in defined for sub in getattr(group, "commands", {}).values()]
        for command in defined:
            if command not in held:
                main.add_command(command)


_add_commands()
