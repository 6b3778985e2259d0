import io
import json
import random
import re
import sys
from http.client import HTTPConnection

import pytest
from PIL import Image

from support.places import ROOT, SCREENSHOTS
from tileworm import BadInput, Board
from tileworm.web.analyzer import jobs
from tileworm.web.analyzer.questions import SolveQuery

BOARD = "pers/latg/sine/ters"
PICTURE = SCREENSHOTS / "tanglet/small.png"


def failure(response):
    return response.status_code, response.json()["error"]["code"]


@pytest.mark.parametrize(
    ("board", "query"),
    [
        (BOARD, {}),
        ("qui[t:3W]/esta", {"game": "ruzzle", "words": "english-common", "top": 3}),
        ("bookworm:tea/sing/lor", {"level": 7}),
        (json.dumps(Board.parse(BOARD).to_json()), {"game": "wordhunt"}),
        (PICTURE, {}),
        (PICTURE, {"profile": "tanglet", "top": 5}),
    ],
    ids=["typed", "options", "level", "json", "picture", "profile"],
)
def test_solve_answers_as_the_command_does(http, cli, board, query):
    body = board.read_bytes() if board == PICTURE else board
    expected = cli("solve", board, "--json", *(f"--{name}={value}" for name, value in query.items())).json
    assert expected["words"]
    assert http.post("/api/solve", content=body, params=query).json() == expected


def test_a_request_cannot_name_a_file(http, tmp_path):
    board, words = tmp_path / "board.txt", tmp_path / "words.txt"
    board.write_text(BOARD)
    words.write_text("planets")
    assert http.post("/api/solve", content=str(board)).status_code == 422
    for name, path, code in [
        ("words", words, "unknown-word-list"),
        ("profile", "calibration/tanglet.toml", "unknown-profile"),
        ("game", "bot/tileworm/games/tables/boggle.toml", "unknown-game"),
        ("picture", "out.png", "usage"),
    ]:
        assert failure(http.post("/api/solve", content=BOARD, params={name: str(path)})) == (422, code)
    assert http.post("/api/analyze", json={"board": str(board)}).status_code == 422
    assert (ROOT / "bot/tileworm/web/app.py").exists()
    assert http.get("/static/latest/..%2Fapp.py").status_code == 404


def blank_picture():
    saved = io.BytesIO()
    Image.new("RGB", (200, 200), "white").save(saved, "PNG")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("body", "media_type", "cause"),
    [
        (b"Dear diary", "image/png", "not a picture"),
        (random.Random(1).randbytes(1_500_000), "application/octet-stream", "not a picture"),
        (b"%PDF-1.7\n\xe2\xe3\xcf\xd3\0\1\2", "application/x-www-form-urlencoded", "file is a PDF"),
        (PICTURE.read_bytes()[:2000], "image/png", "cut off"),
        (blank_picture(), "image/png", "shows no board"),
        (b"pers/lat/sine/ters", "text/plain", "Row 2"),
        (b"", "text/plain", "empty"),
        (b"--x--", "multipart/form-data; boundary=x", "--data-binary"),
    ],
    ids=["text", "noise", "pdf", "cut", "blank", "ragged", "empty", "form"],
)
def test_a_bad_upload_gets_422_with_the_cause(http, body, media_type, cause):
    response = http.post("/api/solve", content=body, headers={"content-type": media_type})
    assert response.status_code == 422
    assert cause in response.json()["error"]["message"]


def test_a_visitor_is_not_told_to_install_anything(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    heic = b"\0\0\0\x18ftypheic" + bytes(40)
    with pytest.raises(BadInput, match=r"HEIC.*Save it as JPEG or PNG\.$"):
        jobs.solve_upload(heic, True, SolveQuery(), "english")


@pytest.mark.parametrize(("media_type", "size"), [("image/png", 20_000_001), ("application/json", 1_000_001)])
def test_a_large_upload_is_refused_before_it_is_sent(server, media_type, size):
    connection = HTTPConnection(server.removeprefix("http://"), timeout=30)
    connection.request("POST", "/api/solve", headers={"Content-Type": media_type, "Content-Length": size})
    assert connection.getresponse().status == 413
    connection.close()


def test_an_upload_of_unstated_length_is_refused_before_its_end(server):
    connection = HTTPConnection(server.removeprefix("http://"), timeout=30)
    connection.request("POST", "/api/solve", headers={"Transfer-Encoding": "chunked"})
    for _ in range(21):
        connection.send(b"%x\r\n%s\r\n" % (10**6, bytes(10**6)))
    assert connection.getresponse().status == 413
    connection.close()


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[" * 50_000,
        b'{"board": "\\ud800bc/def"}',
        b'{"board": {"tiles": 1}}',
        b'{"board": "ab/cd", "top": -1}',
    ],
    ids=["broken", "nested", "surrogate", "tiles", "top"],
)
def test_bad_json_gets_the_usual_error(http, body):
    response = http.post("/api/analyze", content=body, headers={"content-type": "application/json"})
    assert response.status_code in (400, 422)
    assert set(response.json()["error"]) == {"code", "message"}


def test_other_sites_and_names_are_refused(http):
    from_elsewhere = http.post("/api/solve", content=BOARD, headers={"origin": "http://elsewhere.test"})
    assert failure(from_elsewhere) == (403, "forbidden")
    assert failure(http.get("/", headers={"host": "elsewhere.test"})) == (403, "forbidden")
    assert http.get("/", headers={"host": "localhost:8000"}).status_code == 200


def test_openapi_describes_the_api(http):
    solve = http.get("/openapi.json").json()["paths"]["/api/solve"]["post"]
    names = {parameter["name"] for parameter in solve["parameters"]}
    assert names == {"game", "top", "level", "swaps", "words", "profile", "sort", "define", "box"}
    assert set(solve["responses"]) == {"200", "413", "422", "503", "4XX"}
    assert "/api/compare" in http.get("/api").text


def test_openapi_gives_every_route_the_shape_that_its_errors_have(http):
    paths = http.get("/openapi.json").json()["paths"]
    responses = [operation["responses"] for methods in paths.values() for operation in methods.values()]
    shapes = {
        each[status]["content"]["application/json"]["schema"]["$ref"]
        for each in responses
        for status in ("422", "4XX")
    }
    assert shapes == {"#/components/schemas/Failure"}
    unreadable = http.post("/api/squares/hint", content=b"\xff", headers={"content-type": "application/json"})
    assert failure(unreadable) == (400, "bad-request")


def test_static_files_are_compressed_and_cached(http):
    script = re.search(r'src="(/static/\S+\.js)"', http.get("/").text)[1]
    headers = http.get(script).headers
    assert (headers["content-encoding"], headers["content-type"]) == (
        "gzip",
        "text/javascript; charset=utf-8",
    )
    assert "immutable" in headers["cache-control"]
    assert http.get(script, headers={"if-none-match": headers["etag"]}).status_code == 304


def test_the_manifest_s_icons_have_their_stated_sizes(http):
    icons = http.get("/manifest.webmanifest").json()["icons"]
    sizes = [Image.open(io.BytesIO(http.get(icon["src"]).content)).size for icon in icons]
    assert [f"{width}x{height}" for width, height in sizes] == [icon["sizes"] for icon in icons] != []


def test_head_is_answered_as_get_without_the_body(http):
    response = http.head("/live")
    assert (response.status_code, response.content) == (200, b"")


def test_an_unknown_address_gets_a_page_or_json(http):
    page = http.get("/nowhere")
    assert page.status_code == 404
    assert "<h1>Page not found</h1>" in page.text
    assert failure(http.get("/api/nowhere")) == (404, "not-found")


def test_swaps_mean_spellcast_as_in_the_command(http):
    answer = http.post("/api/solve?swaps=1&top=1&words=english-common", content="ca/tx").json()
    assert (answer["game"], answer["swaps"]) == ("spellcast", 1)


def test_definitions_order_and_the_listed_subtotal(http):
    asked = http.get("/api/define", params={"word": ["ATE", "xyzzy"]}).json()
    assert asked == {"definitions": {"ATE": "eat: take in solid food"}}
    question = {"board": "ate/xxx", "sort": "alphabet", "define": True}
    assert http.post("/api/analyze", json=question).json()["words"][0]["definition"].startswith("eat: ")
    mine = http.post("/api/compare", json=question | {"found": "ate txx xxx", "through": [1, 0]}).json()
    assert (mine["listed_points"], mine["points"], mine["refused"][0]["reason"]) == (1, 2, "skips-tile")


@pytest.mark.parametrize("depth", [600, 100_000])
def test_a_deeply_nested_board_is_refused(http, depth):
    body = '{"board": ' + '{"a":' * depth + "1" + "}" * (depth + 1)
    response = http.post("/api/analyze", content=body, headers={"content-type": "application/json"})
    assert response.status_code in (400, 422)
