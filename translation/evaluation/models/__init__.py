from translation.evaluation.models.campaigns import Campaign, Item, Passage, Rating, Scale
from translation.evaluation.models.judgements import Comparison, Judgement
from translation.evaluation.models.scores import Metric, Piece, Score, Scoring, Sweep, Trial

__all__ = [
    "Campaign",
    "Comparison",
    "Item",
    "Judgement",
    "Metric",
    "Passage",
    "Piece",
    "Rating",
    "Scale",
    "Score",
    "Scoring",
    "Sweep",
    "Trial",
]
