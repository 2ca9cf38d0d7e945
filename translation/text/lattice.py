"""The best chain of beads through a chapter.

Cell (i, j) stands after i source and j target sentences. The search fills one tile of rows at a
time, and places each tile around the best cell so far, so its cost is linear in the text.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from translation.text.beads import MOST_SOURCE, MOST_TARGET, SHAPES, BeadModel
from translation.text.bitext import Beads, Floats

_TILE_ROWS = 64
_MARGIN = 20
_WIDE_MARGIN = 600  # For finding the thread again after a long passage that the source lacks.
_LOST_ROWS, _LOST_SCORE = 8, -4
_GAP_OPENING, _GAP_SENTENCE = -1.5, -1.2
_OMIT = len(SHAPES)


class Path(NamedTuple):
    beads: Beads
    score: float


class _Frontier(NamedTuple):
    """The scores that the next tile builds on."""

    start: int
    best: Floats
    """The last rows, as far back as a bead reaches."""
    omitting: Floats
    """The last row, for chains that are leaving source sentences out."""


class _Tile(NamedTuple):
    """How the best chain reached each cell."""

    rows: range
    columns: range
    moves: NDArray[np.int8]
    """The shape of the last bead, or _OMIT."""
    keeps_omitting: NDArray[np.bool_]
    adds: NDArray[np.bool_]
    """It ends in unmatched target sentences, which go back to a cell that `starts_adding`."""
    starts_adding: NDArray[np.bool_]


def find_path(model: BeadModel, source: range, target: range) -> Path:
    """Align the sentences in the two ranges. Those that are in no bead have no counterpart."""
    if not source or not target:
        return Path(np.empty((0, 4), np.int64), 0.0)
    best = np.full((MOST_SOURCE, len(target) + 1), -np.inf, np.float32)
    best[-1] = _gap(np.arange(len(target) + 1))
    frontier = _Frontier(target.start, best, best[0])
    tiles, total = [], 0.0
    for start in range(source.start + 1, source.stop + 1, _TILE_ROWS):
        rows = range(start, min(start + _TILE_ROWS, source.stop + 1))
        total += float(frontier.best[-1].max())
        tile, frontier = _advance(model, frontier, rows, target.stop, last=rows.stop > source.stop)
        tiles.append(tile)
    columns = np.array(tiles[-1].columns)
    final = frontier.best[-1] + _gap(target.stop - columns)
    return Path(_trace(tiles, int(columns[final.argmax()])), total + float(final.max()))


def _gap(sentences: NDArray[np.int64]) -> Floats:
    return _GAP_OPENING * (sentences > 0) + _GAP_SENTENCE * sentences


def _advance(
    model: BeadModel, frontier: _Frontier, rows: range, end: int, *, last: bool
) -> tuple[_Tile, _Frontier]:
    """Fill the next tile, over as many columns as the rows' length calls for, and a margin."""
    focus = frontier.start + int(frontier.best[-1].argmax())
    length = model.source.offsets[rows.stop - 1] - model.source.offsets[rows.start - 1]
    offsets = model.target.offsets
    reach = int(np.searchsorted(offsets, offsets[focus] + model.scale * length))
    for margin in [_WIDE_MARGIN] if last else [_MARGIN, _WIDE_MARGIN]:
        columns = range(max(frontier.start, focus - _MARGIN), min(reach + margin, end) + 1)
        tile, cells, omitting = _fill(model.score(rows, columns), frontier, rows, columns)
        if (
            last
            or columns.stop > end
            or cells[-1].max() - cells[-1 - _LOST_ROWS].max() > _LOST_SCORE
        ):
            break
    return tile, _Frontier(columns.start, cells[-MOST_SOURCE:], omitting)


def _fill(
    scores: Floats, frontier: _Frontier, rows: range, columns: range
) -> tuple[_Tile, Floats, Floats]:
    """Returns the tile, its scores below the frontier's, and its last row of omissions."""
    height, width = len(rows), len(columns)
    padded = np.full((MOST_SOURCE + height, MOST_TARGET + width), -np.inf, np.float32)
    cells, flat, stride = padded[:, MOST_TARGET:], padded.ravel(), padded.shape[1]
    omitting = np.full((1 + height, width), -np.inf, np.float32)
    # Scores restart from zero in each tile, which keeps single precision exact enough.
    shared = slice(columns.start - frontier.start, columns.stop - frontier.start)
    top, carried = frontier.best[-1].max(), len(frontier.omitting[shared])
    cells[:MOST_SOURCE, :carried] = frontier.best[:, shared] - top
    omitting[0, :carried] = frontier.omitting[shared] - top

    origins = np.array([[(MOST_SOURCE - k) * stride + MOST_TARGET - m] for k, m in SHAPES])
    origins = origins + np.arange(width)
    slope = _GAP_SENTENCE * np.arange(width, dtype=np.float32)
    added = slope + _GAP_OPENING
    arrived = np.empty((height, width), np.float32)
    for row, (candidates, here) in enumerate(zip(scores.swapaxes(0, 1), arrived, strict=True)):
        candidates += flat[row * stride :].take(origins)
        omit = omitting[row + 1]
        np.maximum(omitting[row], cells[MOST_SOURCE + row - 1] + _GAP_OPENING, out=omit)
        omit += _GAP_SENTENCE
        np.maximum(np.maximum.reduce(candidates), omit, out=here)
        # A running maximum tries every length of gap at once.
        np.maximum(here, np.maximum.accumulate(here - slope) + added, out=cells[MOST_SOURCE + row])

    moves = np.full((height, width), _OMIT, np.int8)
    for shape, candidates in enumerate(scores):
        moves[candidates == arrived] = shape
    tile = _Tile(
        rows,
        columns,
        moves,
        keeps_omitting=omitting[:-1] > cells[MOST_SOURCE - 1 : -1] + _GAP_OPENING,
        adds=cells[MOST_SOURCE:] > arrived,
        starts_adding=arrived - slope == np.maximum.accumulate(arrived - slope, axis=1),
    )
    return tile, cells, omitting[-1]


def _trace(tiles: list[_Tile], j: int) -> Beads:
    """Walk back from the last row's column `j`."""
    beads = []
    i, omitting = tiles[-1].rows.stop - 1, False
    for tile in reversed(tiles):
        while i >= tile.rows.start:
            row, column = i - tile.rows.start, j - tile.columns.start
            if tile.adds[row, column] and not omitting:
                column = int(np.flatnonzero(tile.starts_adding[row, :column])[-1])
                j = tile.columns.start + column
            if omitting or tile.moves[row, column] == _OMIT:
                i, omitting = i - 1, tile.keeps_omitting[row, column]
            else:
                k, m = SHAPES[tile.moves[row, column]]
                beads.append((i - k, i, j - m, j))
                i, j = i - k, j - m
    return np.array(beads[::-1], np.int64).reshape(-1, 4)
