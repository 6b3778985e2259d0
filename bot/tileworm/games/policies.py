"""The policy for a game, by name."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from tileworm.base.errors import unknown_name
from tileworm.board.model import Board
from tileworm.games.bookworm.plain_policies import Classic, Greedy
from tileworm.games.bookworm.rules import RULES, Rules
from tileworm.games.every_word import EveryWord
from tileworm.games.game import Game
from tileworm.games.policy import Policy
from tileworm.games.scoring import game_named, game_names
from tileworm.games.vocabulary import Vocabulary
from tileworm.words.lexicon import Lexicon

if TYPE_CHECKING:
    from tileworm.games.fitting import ScoringLearner

POLICY_NAMES = ("lookahead", "classic", "greedy")
DEFAULT_POLICY = "lookahead"


def policy_name(name: str | None) -> str:
    """The name as it is known, or the default for None."""
    known = DEFAULT_POLICY if name is None else name.strip().lower()
    if known not in POLICY_NAMES:
        raise unknown_name("policy", name or "", POLICY_NAMES)
    return known


def policy_names(texts: Iterable[str]) -> tuple[str, ...]:
    """Each policy once, from names with commas between them, or `all`."""
    typed = [name for text in texts for name in text.lower().replace(",", " ").split() or [text]]
    return POLICY_NAMES if "all" in typed else tuple(dict.fromkeys(map(policy_name, typed)))


def make_policy(
    game: Game | str,
    lexicon: Lexicon,
    name: str | None = None,
    seed: int = 0,
    game_on: Callable[[Board], str] | None = None,
    rules: Rules = RULES,
    *,
    common_first: bool = False,
    adapts: bool = True,
    scoring: "ScoringLearner | None" = None,
    is_typed: bool = False,
) -> Policy:
    """The policy that the game's rules call for. `name` chooses among those for a game with fire.

    `game_on` names the game on each board, where scoring depends on the board's size.
    `common_first` is for a game whose word list is unknown. Without it, common words come first only
    once rare ones have been refused, and never if `adapts` is false.
    With `scoring`, words are ranked by whatever it has fitted so far, in place of the game's own table.
    With `is_typed`, it is the game that chooses among a word's paths.
    The policy is ready when this returns: the first `lookahead` on a machine takes seconds to compile.
    """
    name = policy_name(name)
    if isinstance(game, str):
        game = game_named(game)
    vocabulary = Vocabulary(lexicon, game.shortest, common_first=common_first, adapts=adapts)
    if game.used_tiles == "stay":
        return EveryWord(lexicon, _rules_by_board(game, game_on), vocabulary, scoring)
    # The special planners take it that the game knows every word, and scores it as its table says.
    is_known = not common_first and scoring is None
    is_as_assumed = is_known and game.repeats and game.has_scramble and not game.takes_at_once
    if is_as_assumed and game.planner == "rack":
        from tileworm.games.adventures.policy import AdventuresPolicy  # imports numpy

        return AdventuresPolicy(lexicon, seed, game)
    has_fire_planner = is_as_assumed and game.planner == "fire" and game.used_tiles == "fall"
    if game.shortest != RULES.shortest:
        rules = replace(rules, shortest=game.shortest)
    if has_fire_planner and name != "lookahead":
        return (Classic if name == "classic" else Greedy)(lexicon, rules)

    from tileworm.games.falling.policy import FallingPolicy  # imports numpy

    if has_fire_planner:
        from tileworm.games.bookworm.lookahead import Lookahead  # imports numba

        on_other_boards = FallingPolicy(lexicon, replace(game, shortest=rules.shortest), vocabulary, seed)
        return Lookahead(lexicon, rules, seed, on_other_boards)
    is_timed = game.has_clock or common_first
    return FallingPolicy(
        lexicon, game, vocabulary, seed, is_timed=is_timed, is_typed=is_typed, scoring=scoring
    )


def _rules_by_board(game: Game, game_on: Callable[[Board], str] | None) -> Callable[[Board], Game]:
    """A shortest word that the caller set holds on boards of every size."""

    def rules_on(board: Board) -> Game:
        name = game_on(board) if game_on else game.name
        if name == game.name:
            return game
        other = game_named(name)
        if other.name == game.name:
            return game
        keeps_its_shortest = game.name in game_names() and game.shortest == game_named(game.name).shortest
        shortest = other.shortest if keeps_its_shortest else game.shortest
        return replace(other, shortest=shortest, used_tiles="stay", takes_at_once=game.takes_at_once)

    return rules_on
