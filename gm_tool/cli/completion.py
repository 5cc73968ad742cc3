"""`completion`: the script that teaches a shell gm-tool's words."""

import click
from click.shell_completion import get_completion_class

from gm_tool.cli.common import Command, lang_option
from gm_tool.core.language.catalog import mark


@click.command(
    "completion",
    cls=Command,
    help=mark('Print the completion script for a shell: eval "$(gm-tool completion bash)"'),
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@lang_option
@click.pass_context
def completion_command(context: click.Context, shell: str) -> None:
    completion = get_completion_class(shell)
    assert completion is not None
    # As bytes, or Windows would end the lines in a way that no shell of these reads.
    click.echo(completion(context.find_root().command, {}, "gm-tool", "_GM_TOOL_COMPLETE").source().encode())
