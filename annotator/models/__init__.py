from annotator.models.layer import Change, Exposure, Layer, Record, Submission

__all__ = [
    "Change",
    "Exposure",
    "Layer",
    "Record",
    "Submission",
]
