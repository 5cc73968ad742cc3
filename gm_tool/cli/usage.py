"""What to say about a wrong call. Click's own words are in English only."""

import click

from gm_tool.core.language.catalog import _, or_list
from gm_tool.core.language.refusal import suggestion
from gm_tool.core.language.text import shorten


def explain(error: click.UsageError, context: click.Context) -> str:
    more = _("More: {command}", command=f"{context.command_path} --help")
    return "\n".join([context.get_usage(), _cause(error, context), more])


def _cause(error: click.UsageError, context: click.Context) -> str:
    options = [each for each in context.command.get_params(context) if isinstance(each, click.Option)]
    match error:
        case click.NoSuchOption(option_name=typed):
            names = [name for option in options for name in option.opts]
            return f"{_('There is no option {option}.', option=shorten(typed))} {suggestion(typed, names)}"
        case click.BadOptionUsage(option_name=name) if any(name in each.opts and each.is_flag for each in options):
            return _("{option} takes no value.", option=name)
        case click.BadOptionUsage(option_name=name):
            return _("{option} needs a value after it.", option=name)
        case click.BadParameter(param=click.Parameter(type=click.Choice(choices=choices)) as parameter):
            return f"{_name(parameter)}: {_('Choose from: {names}.', names=or_list(choices))}"
        case click.MissingParameter(param=click.Parameter() as parameter):
            return _("Missing: {what}.", what=_name(parameter))
        case click.BadParameter(param=click.Parameter(type=click.INT) as parameter):
            return _("{option} takes a whole number.", option=_name(parameter))
    return error.message


def _name(parameter: click.Parameter) -> str:
    return parameter.opts[-1] if isinstance(parameter, click.Option) else parameter.human_readable_name
