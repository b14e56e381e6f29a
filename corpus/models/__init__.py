from corpus.models.document import Document, Edition, Post, RemovedComment
from corpus.models.job import Job
from corpus.models.link import Invitation, PasswordLink, SignInLink
from corpus.models.project import Member, Project
from corpus.models.sign_in import Guess
from corpus.models.source import Batch, HostTurn, Outcome, Site, StoredPage, UploadChunk
from corpus.models.token import ApiToken
from corpus.models.words import Words

__all__ = [
    "ApiToken",
    "Batch",
    "Document",
    "Edition",
    "Guess",
    "HostTurn",
    "Invitation",
    "Job",
    "Member",
    "Outcome",
    "PasswordLink",
    "Post",
    "Project",
    "RemovedComment",
    "SignInLink",
    "Site",
    "StoredPage",
    "UploadChunk",
    "Words",
]
