from corpus.models.document import Document, Edition, Post, RemovedComment
from corpus.models.job import Job
from corpus.models.link import Invitation, SignInLink
from corpus.models.project import Member, Project

__all__ = [
    "Document",
    "Edition",
    "Invitation",
    "Job",
    "Member",
    "Post",
    "Project",
    "RemovedComment",
    "SignInLink",
]
