"""The words with which pages name their parts, in class names and in what readers see. None belongs to one site."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

# Set on the elements that a manager's selectors match, to the selector's name.
CHOSEN = "data-goldthread"
CACHED = 2048  # about one page's worth of names or texts, which its template repeats


class Role(Enum):
    BODY = auto()
    AUTHOR = auto()
    DATE = auto()
    HEADER = auto()  # may hold the author and the date, but none of the text
    CONTROL = auto()  # holds none of the three


_ROLE_WORDS = {
    Role.BODY: "body content contents text txt message msg markdown md prose cooked texte inhalt contenu texto testo",
    Role.AUTHOR: "author user name username fn nick nickname poster creator commenter commentator by byline pseudo "
    "member owner handle who autor auteur autore benutzer verfasser usuario",
    Role.DATE: "date time datetime timestamp datestamp published created ago age when datum zeit fecha",
    Role.HEADER: "meta metadata header head heading footer foot info infos details tagline submitted posted "
    "attribution profile title subject permalink says",
    Role.CONTROL: "reply actions action controls control tools toolbar buttons button btn links options menu dropdown "
    "vote votes voting upvote rating rate score points karma like likes reactions reaction share sharing report flag "
    "abuse edit edited lastedit signature sig avatar userpic gravatar badge badges rank flair count counter number "
    "num toggle collapse expand tooltip moderation citation joined location stats extras usertitle icon initials role "
    "revision",
}
_ROLE_OF_WORD = {word: role for role, words in _ROLE_WORDS.items() for word in words.split()}
_ROLE_OF_TAG = {"time": Role.DATE, "relative-time": Role.DATE, "cite": Role.AUTHOR, "address": Role.HEADER}
_ROLE_OF_TAG |= {"header": Role.HEADER, "footer": Role.HEADER, "nav": Role.CONTROL, "label": Role.CONTROL}
_ROLE_OF_TAG |= {"button": Role.CONTROL}
_ROLE_OF_PROPERTY = {"text": Role.BODY, "commentText": Role.BODY, "articleBody": Role.BODY, "reviewBody": Role.BODY}
_ROLE_OF_PROPERTY |= {"author": Role.AUTHOR, "creator": Role.AUTHOR, "datePublished": Role.DATE}
_ROLE_OF_PROPERTY |= {"dateCreated": Role.DATE, "commentTime": Role.DATE, "interactionStatistic": Role.CONTROL}
_ROLE_OF_PROPERTY |= {"jobTitle": Role.CONTROL, "position": Role.CONTROL, "upvoteCount": Role.CONTROL}

_NO_DIGITS = str.maketrans("", "", "0123456789")
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_RUN_TOGETHER = re.compile(r"^(?:comment|post|user|msg|message|big)(?=[a-z]{3})")
# Classes that give a style, a state or a subject, such as text-sm, has-avatar and tag-comments.
_UNTELLING_CLASS = re.compile(
    r"(?:text|justify|align|font|bg|has|is|no|not|with|can|hide|show|user-select|category|tag)[-_]|.*[:\[]"
)
_ALTERNATING_CLASS = re.compile(r"(?:^|[-_])(?:odd|even|alt|first|last|gerade|ungerade|pair|impair)$", re.IGNORECASE)
# These overrule an element's other classes, as in "postcontent lastedited".
_UNREAD_CLASS = re.compile(
    r"hidden|invisible|sr-only|visually-?hidden|screen-reader-text|element-invisible|u-srOnly|signature|lastedited"
)

_COMMENT_NAME = re.compile(
    r"comment(?!ary)|komm?ent|coment|reactie|disqus|\bcmts?\b|discussion|\b(?:replies|responses)\b"
)
_POST_NAME = re.compile(r"\b(?:post|message|msg|reply|answer|response|post(?:bit|body|container)|forumpost|beitrag)\b")
_FOREIGN_NAME = re.compile(
    r"related|\b(?:(?:recent|latest|newest|popular|similar|most) ?(?:comment|post|article|thread|topic|stor|read|news)"
    r"|trending|teaser|author (?:\w+ )?bio|testimonial"
    r"|recommend|(?:ping|track)backs?\b|pinglist|pings\b|comments? (?:form|preview))"
)

_COMMENTS = (
    r"(?:comments?|responses?|repl(?:y|ies)|answers?|thoughts?(?= on)|komm?ent\w*|antworten|gedanken(?= zu)"
    r"|commentaires?|réponses?|réactions?|comentarios?|comentários?|respuestas?|commenti|risposte|reacties?"
    r"|reaktion(?:en)?|комментари\w+|yorum\w*|コメント|评论|댓글)"
)
_NUMBER = r"(\d{1,3}[,. ]\d{3}|\d{1,6})"
COMMENT_COUNT = re.compile(
    rf"\W*(?:[^\W\d]+ ){{0,4}}{_NUMBER} (?:reader )?{_COMMENTS}\b"
    rf"|(?:(?:[^\W\d]+ ){{0,2}}{_COMMENTS} ?[(\[:] ?|{_COMMENTS} ){_NUMBER}\W*$",
    re.IGNORECASE,
)
COMMENTS_HEADING = re.compile(
    rf"{_COMMENTS}\b|discussion|conversation|disku[st]|(?:readers|your) say|meinungen", re.IGNORECASE
)
NO_COMMENTS_HEADING = re.compile(
    r"\W*(?:0|no|keine|aucun|leave|add|post|write|submit|schreibe?|hinterlasse|laisser|ajouter|deja|lascia"
    r"|recent|latest|popular|most|neueste|letzte|derniers|últimos)\b",
    re.IGNORECASE,
)
REPLY_CONTROL = re.compile(
    r"\W*(?:reply|quote|report|permalink|antworten|zitieren|melden|répondre|citer|signaler|responder|rispondi"
    r"|beantwoorden|reageer|svara?|odpowiedz|ответить|返信|回复)"
    r"(?: (?:to this|à ce|a este) \w+| to this| with quote| mit zitat| abuse| comment)?\W*",
    re.IGNORECASE,
)
OTHER_CONTROL = re.compile(
    r"\W*(?:like|share|edit|delete|flag|link|parent|top|upvote|downvote|(?:read|show|see) (?:more|less)|log in to .*"
    r"|click to expand|\d+ (?:likes?|votes?|points?|favou?rites?|kudos|repl(?:y|ies)))\W*",
    re.IGNORECASE,
)
PROFILE_LINK = re.compile(
    r"/(?:u|users?|members?|profiles?|profil|people|authors?|perfil|membre|mitglied)[/?]|/[~@]\w|^user\?"
    r"|(?:member|memberlist|profile|user)\.php|action=profile|showuser="
)
BEFORE_AUTHOR = (
    r"(?:(?:posted|submitted|written|comment|reply|kommentar|geschrieben|verfasst|écrit|posté|publié|rédigé|publicado"
    r"|enviado|scritto|geplaatst) )?(?:by|von|par|por|door|from(?=:))\b|(?:author|name|autor|auteur|de) ?:"
)
AFTER_AUTHOR = (
    r"\b(?:says|said|writes|wrote|commented|replied|sagte?|schreibt|schrieb|meinte?|hat gesagt|(?:a )?dit|a écrit|dice"
    r"|dijo|escribió|disse|diz|ha detto|scrive|zegt|zei|schreef|skriver|skrev|säger|pisze|says on)\b"
)
WEEKDAY = (
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch"
    r"|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|lunes|martes|miércoles|jueves|viernes|sábado|domingo"
)
BEFORE_DATE = r"on|at|am|um|vom|le|à|el|il|op|posted"
# What stands between the parts of a byline.
GLUE = re.compile(
    rf"[\W\d]*(?:(?:{BEFORE_AUTHOR}|{AFTER_AUTHOR}|(?:{BEFORE_DATE}|comment|kommentar)\b)\W*)*", re.IGNORECASE
)
_BYLINE_END = re.compile(r"(?:\d\d|\d ?[ap]m)[)\]]?: (?=\w)", re.IGNORECASE)
REPLY_TO = re.compile(
    r"parent|repl(?:y|ying|ied)[ _-]?to|in response to|antwort (?:auf|an|zu)|réponse à|respuesta a|risposta a",
    re.IGNORECASE,
)


class Naming(NamedTuple):
    """What an element's tag and attributes say about it."""

    role: Role | None
    comment: bool  # it is a comment, a part of one or the list of them
    post: bool  # the same, in a forum's words, which an article's markup uses too
    foreign: bool  # it holds something that only looks like this page's comments
    kind: str = ""  # see `kind_of`
    labels: tuple[str, ...] = ()  # any of these may be what it shares with its like


def naming(tag: str, attributes: Mapping[str, str]) -> Naming:
    if not attributes:
        return _naming(tag, None, "", None, None)
    get = attributes.get
    hook = get("data-testid") or get("data-role") or get("data-hook") or get("slot")
    identifier = get("id")
    return _naming(
        tag, hook, get("class", ""), identifier and without_digits(identifier), get("itemprop") or get("property")
    )


def byline_of(text: str) -> str:
    """A text without what `after_byline` gives."""
    return text[: len(text) - len(after_byline(text))]


def after_byline(text: str) -> str:
    """What follows a date and a colon, where a comment starts on its byline's line."""
    found = _BYLINE_END.search(text, 0, 70)
    return text[found.end() :] if found else ""


def stated_count(text: str) -> int | None:
    """The number in "12 comments" or "Comments (12)"."""
    found = COMMENT_COUNT.match(text)
    return int(re.sub(r"\D", "", found[1] or found[2])) if found else None


def _steady_classes(classes: str) -> tuple[str, ...]:
    """Those in a class attribute that do not change from one row to the next, as "odd" and "even" do."""
    return tuple(name for name in classes.split() if not _ALTERNATING_CLASS.search(name))


@lru_cache(maxsize=CACHED)
def kind_of(tag: str, classes: str) -> str:
    """What an element has in common with those that fill the same place in a template. Empty without a class."""
    steady = _steady_classes(classes)
    return f"{tag}.{without_digits(steady[0])}" if steady else ""


def is_unread(classes: str) -> bool:
    """Whether they mark something hidden, a signature or an edit note."""
    return any(map(_UNREAD_CLASS.fullmatch, classes.split()))


def without_digits(name: str) -> str:
    return name.translate(_NO_DIGITS)


@lru_cache(maxsize=CACHED)
def _naming(tag: str, hook: str | None, classes: str, identifier: str | None, item: str | None) -> Naming:
    labels = (*_steady_classes(classes), item, hook, identifier is not None and f"#{identifier}")
    item = (item or "").rpartition(":")[2]
    names = f"{hook or ''} {classes} {identifier or ''} {tag if '-' in tag else ''}"
    namings = [_read_name(name) for name in without_digits(names).split()]
    role = _ROLE_OF_PROPERTY.get(item) or next((naming.role for naming in namings if naming.role), None)
    if item not in _ROLE_OF_PROPERTY and is_unread(names):
        role = Role.CONTROL
    if tag in _ROLE_OF_TAG and (role is None or tag == "time"):
        role = _ROLE_OF_TAG[tag]
    _, comment, post, foreign, *_ = map(any, zip(_read_name(item), *namings, strict=True))
    return Naming(role, comment, post, foreign, kind_of(tag, classes), tuple(label for label in labels if label))


@lru_cache(maxsize=CACHED)
def _read_name(name: str) -> Naming:
    if _UNTELLING_CLASS.match(name):
        return Naming(None, False, False, False)
    words = _spaced(name)
    comment, post, foreign = (bool(pattern.search(words)) for pattern in (_COMMENT_NAME, _POST_NAME, _FOREIGN_NAME))
    return Naming(_role_of_name(name), comment, post, foreign)


def _spaced(name: str) -> str:
    return " ".join(_WORDS.findall(name)).lower()


def _role_of_name(name: str) -> Role | None:
    """The last telling word decides, as in comment-author-avatar, but date-text is a date and user-title no name."""
    words = _spaced(name.partition("--")[0] if not name.startswith("field--") else name).split()
    words = [word if word in _ROLE_OF_WORD else _RUN_TOGETHER.sub("", word) for word in words]
    if words[-1:] in (["comment"], ["post"]) or "mention" in words:
        return None
    telling = [word for word in words if word in _ROLE_OF_WORD]
    if telling[-1:] == ["text"] and len(telling) > 1 and telling[-2] not in ("reply", "user"):
        telling.pop()
    if telling[-2:] in (["user", "title"], ["author", "title"], ["member", "title"]):
        return Role.CONTROL
    return _ROLE_OF_WORD[telling[-1]] if telling else None
