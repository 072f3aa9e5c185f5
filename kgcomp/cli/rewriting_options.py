"""The options of every command that paraphrases, declared once."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from kgcomp.cli.options import GraphOnly
from kgcomp.corpus.lines import numbered_lines
from kgcomp.paraphrase.settings import DEFAULT_MIN_SCORE, Rewriting

Options = dict[str, Any]

PROTECT, PAPER = "What to leave alone", "The paper's methods"


def _options(
    n: Annotated[int, Option("-n", min=1, help="The most paraphrases of each text.")] = Rewriting.n,
    seed: Annotated[int, Option(help="The same seed gives the same paraphrases.")] = Rewriting.seed,
    min_score: Annotated[
        float | None, Option(help=f"Higher gives fewer and safer edits; {DEFAULT_MIN_SCORE} by default.")
    ] = None,
    rate: Annotated[float, Option(help="The largest share of a sentence's words to change.")] = Rewriting.rate,
    graph_only: GraphOnly = False,
    protect: Annotated[list[str] | None, Option(help="A word or phrase; repeatable.", rich_help_panel=PROTECT)] = None,
    protect_file: Annotated[Path | None, Option(help="A file of them, one a line.", rich_help_panel=PROTECT)] = None,
    protect_pattern: Annotated[
        list[str] | None, Option(help="A regular expression; repeatable.", rich_help_panel=PROTECT)
    ] = None,
    metric: Annotated[str, Option(help="ranker, cm, cm+sem or cm+rel.", rich_help_panel=PAPER)] = Rewriting.metric,
    strategy: Annotated[str | None, Option(help="best, random or chain.", rich_help_panel=PAPER)] = None,
    subtrees: Annotated[
        bool,
        Option("--subtrees", help="Also swap in attested modifiers, which changes meaning.", rich_help_panel=PAPER),
    ] = False,
) -> Options:
    listed = [line for _, line in numbered_lines(protect_file)] if protect_file else []
    return {
        **{"n": n, "seed": seed, "min_score": min_score, "rate": rate, "graph_only": graph_only},
        **{"protect": [*(protect or ()), *listed], "protect_patterns": protect_pattern or ()},
        **{"metric": metric, "strategy": strategy, "subtrees": subtrees},
    }


def with_rewriting_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options, gathered into its first parameter."""
    shared = inspect.signature(_options).parameters
    own = list(inspect.signature(command).parameters.values())[1:]

    @wraps(command)
    def wrapper(**given: Any) -> None:
        options = _options(**{name: given.pop(name) for name in shared})
        command(options, **given)

    parameters = [*own[:-2], *shared.values(), *own[-2:]]  # --json and --demo come last
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper
