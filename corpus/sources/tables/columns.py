"""Which column holds which field, by the names in the header."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

# For each field, ranks of names from the surest down, without case, accents, spaces or punctuation.
_NAMES = {
    "text": (
        "commenttext commentbody commentcontent commentmessage textoriginal kommentartext",
        "comment text body content message textdisplay kommentar commentaire comentario commento texte texto",
        "comments reply response utterance",
    ),
    "id": ("commentid", "commentcounter commentno commentnumber cid", "id"),
    "parent": (
        "parentcommentid parentcomment commentparent commentparentid",
        "parentid parent replyto replytoid inreplyto inreplytoid repliesto",
    ),
    "author": (
        "commentauthor commentauthorname commenter commentername",
        "author authorname authordisplayname autor auteur autore",
        "username user userdisplayname displayname screenname nickname speaker postedby",
        "name",
    ),
    "published": (
        "commentdategmt",
        "commentdate commenttime commenttimestamp commentpublished",
        "published publishedat created createdat createdutc createdate createddate timestamp datetime posted postedat "
        "dateposted",
        "date datum fecha",
        "time",
    ),
    "status": ("commentapproved commentstatus moderationstatus", "status approved isapproved"),
    "deleted": ("deleted isdeleted removed isremoved",),
    "spam": ("spam isspam",),
    "thread": (
        "threadid articleid storyid conversationid discussionid topicid commentpostid",
        "thread postid linkid submissionid videoid documentid docid",
    ),
    "url": ("articleurl articlelink threadurl threadlink storyurl posturl pageurl", "url", "link", "permalink"),
    "title": (
        "articletitle threadtitle storytitle posttitle pagetitle topictitle",
        "title headline titel titre titulo",
    ),
    "article": ("articletext articlebody articlecontent posttext postbody postcontent selftext", "article"),
    "article_author": ("articleauthor postauthor byline",),
    "article_published": ("articledate articlepublished articlepublishedat",),
}
_RANKS = {
    field: {name: rank for rank, names in enumerate(ranks) for name in names.split()} for field, ranks in _NAMES.items()
}
_ARTICLE_TABLES = ("article", "articles", "stories")
# In a table of articles, the general names are about the article.
_OF_ARTICLE = {"text": "article", "id": "thread", "author": "article_author", "published": "article_published"}
_PRIVATE_NAME = re.compile(r"e?mail|ipaddr|(?:^|author|user|client|remote|comment)ip$")
_PRIVATE_VALUE = re.compile(r"\S+@\S+\.\w+|(?:::ffff:)?\d{1,3}(?:\.\d{1,3}){3}|(?:[0-9a-f]{0,4}:){3,7}[0-9a-f]{0,4}")


class Matching(NamedTuple):
    columns: dict[str, int]  # field: index
    doubts: list[str]  # sentences; while there are any, the columns are only guesses


def plain(header: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", header[:200].casefold())))


def names_field(header: str, field: str) -> bool:
    return plain(header) in _RANKS[field]


def is_sure(header: str, field: str) -> bool:
    """Whether the name could mean nothing else."""
    return _RANKS[field].get(plain(header)) == 0 or (field == "text" and _is_about_comments(header))


def count_known(row: Sequence[str], chosen: Mapping[str, str]) -> int:
    """How many different cells of a row are names of columns."""
    names = {plain(cell) for cell in row if len(cell) < 200} - {""}
    given = set(map(plain, chosen.values()))
    return sum(name in given or any(name in ranks for ranks in _RANKS.values()) for name in names)


def match_columns(header: Sequence[str], chosen: Mapping[str, str], table_name: str) -> Matching:
    """What the user chose comes first, and the other fields are matched among the columns that are left."""
    matching = Matching({}, [])
    names = list(map(plain, header))
    for field, wanted in chosen.items():
        if wanted in header and wanted:
            matching.columns[field] = header.index(wanted)
        elif plain(wanted) in names and plain(wanted):
            matching.columns[field] = names.index(plain(wanted))
        elif wanted.strip():
            matching.doubts.append(f"There is no column {wanted!r} for the field {field}.")
    free = [index for index in range(len(header)) if index not in matching.columns.values()]
    for field, ranks in _RANKS.items():
        fitting = sorted((ranks[names[index]], index) for index in free if names[index] in ranks)
        if fitting and field not in chosen:
            matching.columns[field] = fitting[0][1]
            if len(fitting) > 1 and fitting[0][0] == fitting[1][0]:
                first, second = (header[index] for _, index in fitting[:2])
                matching.doubts.append(f"Either {first!r} or {second!r} could hold the field {field}.")
    if "text" not in matching.columns and "article" not in matching.columns and not matching.doubts:
        matching.doubts.append("No column's name says that it holds the comments' text.")
    if _holds_articles(header, matching.columns, table_name) and not chosen.get("text"):
        for general, field in _OF_ARTICLE.items():
            if general in matching.columns:
                matching.columns.setdefault(field, matching.columns.pop(general))
    return matching


def _holds_articles(header: Sequence[str], columns: Mapping[str, int], table_name: str) -> bool:
    if "text" not in columns:
        return "article" in columns
    has_comments = "parent" in columns or "article" in columns or _is_about_comments(header[columns["text"]])
    return plain(table_name) in _ARTICLE_TABLES and not has_comments


def _is_about_comments(header: str) -> bool:
    return re.match("[ck]omm?ent", plain(header)) is not None


def is_private(header: str, cells: Sequence[str]) -> bool:
    """Whether a column holds e-mail or IP addresses."""
    return bool(_PRIVATE_NAME.search(plain(header))) or any(_PRIVATE_VALUE.fullmatch(cell[:200]) for cell in cells)
