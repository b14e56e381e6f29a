from annotator.models.adjudication import Adjudication
from annotator.models.agreement import CountedDocument, CountedPair, Summary
from annotator.models.layer import Change, Exposure, Layer, Record, Submission
from annotator.models.release import (
    ArchivePart,
    FrozenDocument,
    FrozenLayer,
    Privacy,
    PseudonymKey,
    Release,
    SplitPlace,
)
from annotator.models.resolver import Response, Version

__all__ = [
    "Adjudication",
    "ArchivePart",
    "Change",
    "CountedDocument",
    "CountedPair",
    "Exposure",
    "FrozenDocument",
    "FrozenLayer",
    "Layer",
    "Privacy",
    "PseudonymKey",
    "Record",
    "Release",
    "Response",
    "SplitPlace",
    "Submission",
    "Summary",
    "Version",
]
