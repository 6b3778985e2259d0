"""The shapes of the answers, for OpenAPI. The answers themselves come from `analysis`."""

from pydantic import BaseModel, Field


class Tile(BaseModel):
    col: int
    row: int
    letters: str
    kind: str
    marks: list[str] | None = None
    value: int | None = None
    box: tuple[int, int, int, int] | None = Field(None, description="x, y, w, h in the picture.")
    confidence: float | None = None
    sure: bool | None = None


class Board(BaseModel):
    layout: str
    high: str | None = None
    tiles: list[Tile]


class Word(BaseModel):
    word: str
    points: int
    path: list[tuple[int, int]] = Field(description="Column and row of each tile.")
    definition: str | None = Field(None, description="With `define`, for an English word that has one.")


class Solution(BaseModel):
    board: Board
    game: str
    points: int
    count: int
    words: list[Word] = Field(description="Best first.")
    game_from: str | None = Field(None, description="Why this game: asked, profile, picture or default.")
    suggested_words: list[str] | None = Field(None, description="Lists that have the board's marked letters.")
    sure: bool | None = Field(None, description="For a picture: false if any of it is in doubt.")


class Analysis(Solution):
    text: str = Field(description="The board as it would be typed.")
    common: list[str] = Field(description="The everyday words among `words`.")
    alphabet: str = Field(description="The letters of the word list.")


class Refusal(BaseModel):
    word: str
    reason: str
    message: str


class FoundWord(Word):
    listed: bool = Field(description="Whether the word list has it.")


class Comparison(BaseModel):
    listed_points: int = Field(description="Of the words that the list has.")
    listed_count: int
    points: int = Field(description="Of all that can be traced, listed or not.")
    count: int
    words: list[FoundWord]
    refused: list[Refusal]
    missed: list[Word]


class Definitions(BaseModel):
    definitions: dict[str, str] = Field(description="By word, as it was asked. One with none is left out.")
