from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from support.falling_game import Greedy, play
from tileworm.board.model import Board, Tile
from tileworm.games.aftermath import after_word
from tileworm.games.falling import judge
from tileworm.games.falling.chances import Chances
from tileworm.games.falling.faces import Faces
from tileworm.games.falling.finder import Finder, Found
from tileworm.games.falling.letters import Letters
from tileworm.games.falling.rescue import Rescue
from tileworm.games.falling.slots import Slots
from tileworm.games.policies import make_policy
from tileworm.games.policy import Budget, Move, Outcome, Position
from tileworm.games.scoring import game_named, scored_words
from tileworm.games.vocabulary import Vocabulary
from tileworm.search.walk import all_hits
from tileworm.words.lexicon import Lexicon

STEPS = Budget(steps=2)
TILES = [*"AEEINRSTL?", "Qu", "ING", None]


def falling(name="boggle", **changes):
    return replace(game_named(name), **{"used_tiles": "fall", "repeats": True} | changes)


def best(board, words, game=None, budget=STEPS):
    policy = make_policy(game or falling(), Lexicon(words))
    return policy.choose(Position(Board.parse(board)), budget).moves[0]


@st.composite
def boards(draw, holes=True):
    texts = st.sampled_from(TILES if holes else TILES[:-1])
    columns = draw(st.lists(st.lists(texts, min_size=1, max_size=5), min_size=1, max_size=5))
    tiles = [Tile(c, r, text) for c, column in enumerate(columns) for r, text in enumerate(column) if text]
    assume(tiles)
    layout, high = draw(st.sampled_from([("square", "odd"), ("bookworm", "odd"), ("bookworm", "even")]))
    return Board(layout, tuple(tiles), high)


def packed(board, lexicon, used_tiles):
    slots, faces = Slots(board, used_tiles), Faces(lexicon, falling(), level=1)
    numbers = np.zeros((2, len(slots.cells)), np.intp)
    numbers[1, slots.of_place] = faces.numbers(board.tiles)  # after an empty board
    return numbers, slots, faces


@given(boards(), st.sampled_from(["fall", "collapse"]))
def test_the_finder_gives_the_paths_of_the_plain_search(english, board, used_tiles):
    numbers, slots, faces = packed(board, english, used_tiles)
    found = Finder(english, shortest=3, takes_at_once=False).find(numbers, slots, faces)
    ours = [
        (english.word(int(word)), [slots.cells[slot] for slot in path if slot != slots.padding], at, letters)
        for at, path, word, letters in zip(*found, strict=True)
    ]
    hits = all_hits(board, english)
    assert sorted(ours) == sorted((w, [board.tiles[at].cell for at in path], 1, len(w)) for w, path in hits)


@given(boards(), st.sampled_from(["replace", "fall", "collapse"]), st.data())
def test_slots_move_tiles_as_the_plain_rules_do(english, board, used_tiles, data):
    if used_tiles == "collapse":  # where every column stands on the same floor
        columns = [column[::-1] for column in board.columns() if column]
        stacked = (
            Tile(c, 4 - up, t.letters) for c, column in enumerate(columns) for up, t in enumerate(column)
        )
        board = replace(board, tiles=tuple(stacked))
    numbers, slots, faces = packed(board, english, used_tiles)
    places = data.draw(st.lists(st.integers(0, len(board.tiles) - 1), min_size=1, max_size=6, unique=True))
    after = slots.after_words(numbers[1:], slots.of_place[None, places])[0]
    expected = after_word(board, [board.tiles[place].cell for place in places], used_tiles)
    ours = {slots.cells[slot]: faces.tiles[face].letters for slot, face in enumerate(after) if face > 0}
    assert ours == {tile.cell: tile.letters for tile in expected}


@pytest.mark.parametrize("is_graded", [True, False])
def test_the_chances_of_many_words_are_those_of_each(english, is_graded):
    words = ["CAT", "CATS", "AS", "ASS", "ARGENTITES", "BUS", "STRANGER", "STRANGERS"]
    lexicon = english if is_graded else Lexicon(words)
    vocabulary = Vocabulary(lexicon, 3, common_first=True)
    found = Found(None, None, np.array([*map(lexicon.word_id, words)]), np.array([*map(len, words)]))
    assert Chances(lexicon, vocabulary).of(found).tolist() == [*map(vocabulary.chance, words)]


def test_it_outscores_greedy_on_a_board_that_refills(english):
    game = falling()
    ours, theirs = (
        sum(play(policy, game, [5] * 5, seed, 30, Budget(steps=1)).points for seed in range(3))
        for policy in (make_policy(game, english), Greedy(english, game))
    )
    assert ours > 1.2 * theirs


def test_with_no_refill_it_gives_up_points_to_clear_the_board():
    words, game = ["planet", "plan", "eta"], falling(used_tiles="collapse")
    move = best("planeta/", words, game)
    assert (move.word in ("PLAN", "ETA"), move.reason[:24]) == (True, "leads to a cleared board")


def test_it_leaves_far_fewer_tiles_than_greedy(english):
    game = falling(used_tiles="collapse")
    ours, theirs = (
        sum(play(policy, game, [6] * 6, seed, 99, Budget(steps=1)).tiles_left for seed in range(4))
        for policy in (make_policy(game, english), Greedy(english, game))
    )
    assert 2 * ours <= theirs


def test_with_a_clock_it_goes_by_points_a_second():
    scoring = {"length_points": {3: 10, 8: 11}}
    words = ["tea", "stearine"]
    assert best("stea/enir", words, falling(**scoring), Budget(steps=0)).word == "STEARINE"
    assert best("stea/enir", words, falling(**scoring, has_clock=True), Budget(steps=0)).word == "TEA"


@pytest.mark.parametrize("budget", [Budget(steps=0), STEPS])
@pytest.mark.parametrize(("danger", "reason"), [("fire", "puts out a fire"), ("odd", "uses an odd tile")])
def test_the_lowest_danger_is_used_first(danger, reason, budget):
    board = f"[z:{danger}]ooxxxxx/planters/xxxxxxxx/xxxxxxxx/xxxxx[c:{danger}]at"
    move = best(board, ["zoo", "planters", "cat"], budget=budget)
    assert (move.word, move.reason.startswith(reason)) == ("CAT", True)


@pytest.mark.parametrize(("is_typed", "word"), [(False, "COATS"), (True, "COB")])
def test_a_typed_word_that_can_go_round_a_danger_is_not_relied_on(is_typed, word):
    board = Board.parse("xxxxxx/b[o:odd]atsx/cxxxxx/oatsxx")
    policy = make_policy(falling(), Lexicon(["coats", "cob"]), is_typed=is_typed)
    assert policy.choose(Position(board), STEPS).moves[0].word == word


@pytest.mark.parametrize(("row_before", "word"), [(3, "HOUSE"), (2, "MAT")])
def test_a_word_that_may_be_refused_is_risked_for_a_danger_that_sinks(english, row_before, word):
    policy = make_policy(falling(), english, common_first=True)
    plain = Board.parse("housexxx/xxxxxxxx/xxxxxxxx/xxxxxmat")
    before, now = (plain.with_tiles([Tile(5, row, "M", marks=("odd",))]) for row in (row_before, 3))
    for _ in range(2):
        policy.observe(Outcome(Position(before), Move("TIME", ((0, 0),)), "accepted"))
    assert policy.choose(Position(now), Budget(steps=0)).moves[0].word == word


@pytest.mark.parametrize(
    "text",
    [
        "utwoepc/pnispto/rdeleen/uifapei/[z:odd]yundad/obfacoo/ufibaen",
        "alreasf/etcaare/elacgni/uvrydny/[z:odd]ttberi/rhtduna/bawadek",
        "nrrotxl/rrgaalr/ruwediu/teafaht/[z:odd]grdueo/wrhdmnn/nnaaswb",
    ],
)
def test_a_word_is_made_ready_for_a_danger_that_none_uses(english, text):
    def has_a_word_with_z(board):
        return any("Z" in each.word for each in scored_words(board, english, falling(), 1))

    board = Board.parse(text)
    move = make_policy(falling(), english).choose(Position(board), STEPS).moves[0]
    left = Board("square", tuple(after_word(board, move.path, "fall")))
    [(col, row)] = [tile.cell for tile in left.tiles if tile.marks]
    burnt = Board("square", tuple(after_word(left, [(col, row + 1)], "fall")))
    assert (has_a_word_with_z(board), has_a_word_with_z(burnt)) == (False, True)


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("xxx/xxx/xux/[q:odd]ba/xox/xox", 1),
        ("xux/xxx/xxx/[q:odd]ba/xox/xox", 0.45),  # BOO brings the U down
        ("xux/xxx/xxx/[q:odd]ba/xox/xxx", 0),
        ("xux/xxx/xxx/xbx/xoa/[q:odd]ox", 0),  # too late
    ],
)
def test_a_rescue_is_seen_two_words_ahead(text, chance):
    lexicon = Lexicon(["qua", "boo"])
    board = Board.parse(text)
    numbers, slots, faces = packed(board, lexicon, "fall")
    danger, refill = faces.numbers([Tile(0, 0, "Q", marks=("odd",)), Tile(0, 0, "X")])
    chances = Chances(lexicon, Vocabulary(lexicon, 3))
    umpire = judge.Judge(slots, faces, Letters(lexicon), chances, is_timed=False)
    rescue = Rescue(danger, umpire, Finder(lexicon, 3, False), np.array([refill]), np.random.default_rng(0))
    assert rescue.chances(numbers[1:]).tolist() == [pytest.approx(chance)]


@given(board=boards(), letter=st.sampled_from("AGQUT"))
def test_a_finder_for_one_letter_misses_no_word_with_it(english, board, letter):
    def paths_with_it(finder):
        found = finder.find(*packed(board, english, "fall"))
        rows = zip(found.word.tolist(), found.path.tolist(), strict=True)
        return sorted((word, path[: len(set(path) - {padding})]) for word, path in rows if has_it(word))

    def has_it(word_id):
        return letter in english.word(word_id)

    padding = Slots(board, "fall").padding
    whole = Finder(english, 3, False)
    assert paths_with_it(whole.for_words_with(english.alphabet.index(letter))) == paths_with_it(whole)


def test_it_survives_fire_that_greedy_is_lost_to(english):
    game = falling()
    ours, theirs = (
        play(policy, game, [6, 7] * 3, 1, 80, Budget(steps=1), "bookworm", fire_chance=0.3)
        for policy in (make_policy(game, english), Greedy(english, game))
    )
    assert (ours.burnt, theirs.burnt) == (False, True)
    assert not any(word in move.reason for _, move in ours.moves for word in ("diamond", "gold", "fire"))


def test_where_fire_falls_it_lets_few_useless_tiles_settle(english, monkeypatch):
    game = falling(shortest=4)

    def useless_tiles():
        results = (
            play(make_policy(game, english), game, [7, 8] * 3, seed, 120, Budget(steps=1), "bookworm", 0.1)
            for seed in range(8)
        )
        boards = [board for result in results for board, _ in result.moves[40::8]]
        used = [
            {at for hit in all_hits(board, english) if len(hit[1]) > 3 for at in hit[1]} for board in boards
        ]
        return np.mean([len(board.tiles) - len(each) for board, each in zip(boards, used, strict=True)])

    with_care = useless_tiles()
    monkeypatch.setattr(judge, "AMONG_DANGERS", judge.WITH_REFILL)
    assert with_care < 0.75 * useless_tiles()


@pytest.mark.parametrize("used_tiles", ["replace", "fall", "collapse"])
def test_the_count_of_steps_repeats_a_timed_decision(english, used_tiles):
    position = Position(Board.parse("persa/latgo/sinek/tersu/ablwe"))
    first, second = (make_policy(falling(used_tiles=used_tiles), english, seed=3) for _ in range(2))
    second.choose(Position(Board.parse("zqxj/word/ting")), STEPS)
    timed = first.choose(position, Budget(ms=10))
    assert timed.steps > 0
    assert second.choose(position, Budget(steps=timed.steps)) == timed


@pytest.mark.parametrize(
    ("board", "changes", "word"),
    [("t[e/o]/xa", {}, "TEA"), ("txx/xxa/exx", {"touching": False}, "TEA"), ("t[e:locked]a/xxt", {}, None)],
)
def test_unusual_tiles_and_rules(board, changes, word):
    policy = make_policy(falling(**changes), Lexicon(["tea"]))
    moves = policy.choose(Position(Board.parse(board)), STEPS).moves
    assert [move.word for move in moves] == [word] * bool(word)


def test_bookworms_planner_hands_other_boards_to_this_one(english):
    position = Position(Board.parse("pers/latg/sine/ters"), level=3)
    general = make_policy(replace(game_named("bookworm"), planner="general"), english)
    assert make_policy("bookworm", english).choose(position, STEPS) == general.choose(position, STEPS)


def test_a_board_of_one_letter_is_played_from_the_paths_that_fit_in_memory():
    move = best("/".join(["a" * 10] * 10), ["a" * length for length in range(3, 30)], budget=Budget(steps=0))
    assert set(move.word) == {"A"}
