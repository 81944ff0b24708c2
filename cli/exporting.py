"""`export`: a log in another form."""

import click

from ..events.files import naming, write_file
from ..replays.saving import log_bytes, open_log
from . import options
from .terminal import say, say_json


@click.command()
@click.argument("path", metavar="LOG")
@click.option("--format", "form", type=click.Choice(["jsonl", "affray"], False), required=True)
@click.option("-o", "--output", metavar="FILE", required=True, help="Or - for standard output.")
@click.option("--force", is_flag=True, help="Convert a log with wrong hashes, keeping them wrong.")
@options.as_json
def export(path: str, form: str, output: str, force: bool, as_json: bool) -> None:
    """Write a log in another form. No key file goes with it.

    \b
    jsonl   a line of JSON for each commit; converting back gives the same bytes
    affray  the compact msgpack file
    """
    log = open_log(path)
    options.keep_apart(path, output)
    with naming(path):
        for _ in log.plain_commits(hashes=not force):
            pass
        content = log_bytes(log, form)
    if output == "-":
        if as_json:
            raise click.UsageError("--json and -o - both need standard output")
        return click.echo(content, nl=False)
    write_file(output, content)
    if as_json:
        return say_json({"file": output, "format": form, "bytes": len(content)})
    return say(f"Wrote {output} ({len(content):,} bytes).")
