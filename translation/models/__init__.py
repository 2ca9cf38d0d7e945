from translation.models.llms import Call, Failure, LanguageModel
from translation.models.novels import Chapter, Edition, Membership, Novel, Role
from translation.models.texts import Candidate, Chunk, Draft, DraftChapter, Revision

__all__ = [
    "Call",
    "Candidate",
    "Chapter",
    "Chunk",
    "Draft",
    "DraftChapter",
    "Edition",
    "Failure",
    "LanguageModel",
    "Membership",
    "Novel",
    "Revision",
    "Role",
]
