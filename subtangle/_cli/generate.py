"""`subtangle generate`."""

from subtangle._cli.streams import UsageError, chosen_seed, open_output
from subtangle._testdata.generate import generate
from subtangle._text.games import write_games


def run(
    limits: str,
    family: str | None,
    seed: int | None,
    cases: int | None,
    max_size: int | None,
    full: bool,
    output: str,
) -> int:
    seed = chosen_seed(seed)
    try:
        games = generate(
            seed=seed, limits=limits, family=family, cases=cases, max_size=max_size, full=full
        )
    except ValueError as error:
        raise UsageError(error) from error
    if output == "-":
        with open_output() as stream:
            write_games(games, stream)
    else:
        write_games(games, output)
    return 0
