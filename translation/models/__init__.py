from translation.models.edits import BookEdit, Footnote, Retranslation
from translation.models.llms import Call, Failure, LanguageModel
from translation.models.novels import Chapter, Edition, Invitation, Membership, Novel, Role
from translation.models.texts import Candidate, Chunk, Draft, DraftChapter, Revision
from translation.models.workflow import Delivery, EditionChapter

__all__ = [
    "BookEdit",
    "Call",
    "Candidate",
    "Chapter",
    "Chunk",
    "Delivery",
    "Draft",
    "DraftChapter",
    "Edition",
    "EditionChapter",
    "Failure",
    "Footnote",
    "Invitation",
    "LanguageModel",
    "Membership",
    "Novel",
    "Retranslation",
    "Revision",
    "Role",
]
