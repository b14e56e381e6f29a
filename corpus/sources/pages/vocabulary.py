"""The words with which pages name their parts, in class names and in what readers see. None belongs to one site."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

# Set on the elements that a manager's selectors match, to the selector's name.
CHOSEN = "data-goldthread"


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
    "num toggle collapse expand tooltip moderation citation joined location stats extras usertitle icon",
}
_ROLE_OF_WORD = {word: role for role, words in _ROLE_WORDS.items() for word in words.split()}
_ROLE_OF_TAG = {"time": Role.DATE, "relative-time": Role.DATE, "cite": Role.AUTHOR, "address": Role.HEADER}
_ROLE_OF_TAG |= {"header": Role.HEADER, "footer": Role.HEADER, "nav": Role.CONTROL, "label": Role.CONTROL}
_ROLE_OF_PROPERTY = {"text": Role.BODY, "commentText": Role.BODY, "articleBody": Role.BODY, "reviewBody": Role.BODY}
_ROLE_OF_PROPERTY |= {"author": Role.AUTHOR, "creator": Role.AUTHOR, "datePublished": Role.DATE}
_ROLE_OF_PROPERTY |= {"dateCreated": Role.DATE, "commentTime": Role.DATE, "interactionStatistic": Role.CONTROL}
_ROLE_OF_PROPERTY |= {"jobTitle": Role.CONTROL, "position": Role.CONTROL, "upvoteCount": Role.CONTROL}

_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_RUN_TOGETHER = re.compile(r"^(?:comment|post|user|msg|message|big)(?=[a-z]{3})")
# Classes that give a style or a state, such as text-sm, justify-content-end and has-avatar.
_STYLE_CLASS = re.compile(r"(?:text|justify|align|font|bg|has|is|no|not|with|can|hide|show|user-select)[-_]|.*[:\[]")
_HIDDEN_CLASS = re.compile(r"hidden|invisible|sr-only|visually-?hidden|screen-reader-text|element-invisible|u-srOnly")

COMMENT_WORD = (
    r"comment(?!ary)|komm?ent|coment|reacties?|комментар|コメント|评论|댓글|yorum|\brepl(?:y|ies)\b|\bresponses?\b"
    r"|\bthoughts? on\b|\banswers?\b|antworten|réponses?|respuestas?|risposte"
)
_COMMENT_NAME = re.compile(r"comment(?!ary)|komm?ent|coment|reactie|disqus|\bcmts?\b|discussion|\b(?:replies|responses)\b")
_POST_NAME = re.compile(r"\b(?:post|message|msg|reply|answer|response|postbit|postcontainer|forumpost|beitrag)\b")
_FOREIGN_NAME = re.compile(
    r"\b(?:(?:recent|latest|last|newest|popular|similar|most) ?(?:comment|post|article|thread|topic|stor|read|news)"
    r"|related|trending|teaser|testimonial|recommend|(?:ping|track)backs?\b|pinglist|pings\b|comments? (?:form|preview))"
)

REPLY_CONTROL = re.compile(
    r"\W*(?:reply|quote|report|permalink|antworten|zitieren|melden|répondre|citer|signaler|responder|rispondi"
    r"|beantwoorden|reageer|svara?|odpowiedz|ответить|返信|回复)(?: to this\b.*| with quote| abuse| comment)?\W*",
    re.IGNORECASE,
)
OTHER_CONTROL = re.compile(
    r"\W*(?:like|share|edit|delete|flag|link|parent|top|upvote|downvote|(?:read|show|see) (?:more|less)|log in to .*"
    r"|click to expand|\d+ (?:likes?|votes?|points?|repl(?:y|ies)))\W*",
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
    r"|dijo|disse|diz|ha detto|zegt|schreef|skriver|säger|pisze|says on)\b"
)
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


def naming(tag: str, attributes: Mapping[str, str]) -> Naming:
    get = attributes.get
    hook = get("data-testid") or get("data-role") or get("data-hook") or get("slot") or ""
    names = f"{hook} {get('class', '')} {without_digits(get('id', ''))}"
    return _naming(tag, names, get("itemprop") or get("property"))


@lru_cache(maxsize=8192)
def without_digits(name: str) -> str:
    return re.sub(r"\d+", "", name)


@lru_cache(maxsize=8192)
def _naming(tag: str, names: str, schema_property: str | None) -> Naming:
    tokens = [token for token in names.split() if not _STYLE_CLASS.match(token)]
    if "-" in tag:
        tokens.append(tag)
    schema_property = (schema_property or "").rpartition(":")[2]
    role = _ROLE_OF_PROPERTY.get(schema_property) or next(filter(None, map(_role_of_name, tokens)), None)
    if tag in _ROLE_OF_TAG and (role is None or tag == "time"):
        role = _ROLE_OF_TAG[tag]
    # An article's categories, tags and commenters' names end up in class names, and say nothing of the element.
    tokens = [token for token in tokens if not token.startswith(("category-", "tag-", "comment-author-"))]
    words = " , ".join(map(_spaced, [*tokens, schema_property]))
    return Naming(role, *(bool(pattern.search(words)) for pattern in (_COMMENT_NAME, _POST_NAME, _FOREIGN_NAME)))


@lru_cache(maxsize=8192)
def _spaced(name: str) -> str:
    return " ".join(_WORDS.findall(name)).lower()


@lru_cache(maxsize=8192)
def _role_of_name(name: str) -> Role | None:
    """The last telling word decides, as in comment-author-avatar, but date-text is a date and user-title no name."""
    if _HIDDEN_CLASS.fullmatch(name):
        return Role.CONTROL
    words = _spaced(name.partition("--")[0] if not name.startswith("field--") else name).split()
    words = [word if word in _ROLE_OF_WORD else _RUN_TOGETHER.sub("", word) for word in words]
    telling = [word for word in words if word in _ROLE_OF_WORD]
    if telling[-1:] == ["text"] and len(telling) > 1 and telling[-2] not in ("reply", "user"):
        telling.pop()
    if telling[-2:] in (["user", "title"], ["author", "title"], ["member", "title"]):
        return Role.CONTROL
    return _ROLE_OF_WORD[telling[-1]] if telling else None
