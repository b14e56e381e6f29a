"""An annotator who knows their own mind and goes through a document once, in reading order, without a slip.

They settle the first open question, look at the screen again, and never try an action out. They judge only
suggestions that are on screen. They do not use the concordance, "mark all occurrences" or merging.
"""

from collections.abc import Callable
from itertools import takewhile

from benchmarks.editor.screen import SCROLLING, Screen, Sight, Suggestion
from coref.document import Document, Span

ACCEPTING = "Accepting"
REJECTING = "Rejecting"
RELINKING = "Relinking"
RESIZING = "Resizing"
SELECTING = "Selecting a missed mention"
LINKING = "Linking it"
SEARCHING = "Searching for an entity"
MOVING = "Returning to the review"
CAUSES = (ACCEPTING, REJECTING, RELINKING, RESIZING, SELECTING, LINKING, SEARCHING, MOVING, SCROLLING)


class ScriptedAnnotator:
    def __init__(self, screen: Screen, goal: Document, *, in_bulk: bool) -> None:
        """Without `in_bulk`, each suggestion is accepted or rejected with a key of its own."""
        self.screen = screen
        self.in_bulk = in_bulk
        self.referents = {mention.span: entity.id for entity, mention in goal.mentions()}
        self.posts = {post.id: position for position, post in enumerate(goal.thread.posts)}
        self.sight: Sight = screen.look()

    def annotate(self) -> None:
        for _ in range(10 * (len(self.referents) + len(self.sight.suggestions))):
            questions = [*self.sight.suggestions, *self._missed()]
            if not questions:
                return
            span = min(questions, key=self._place)
            if span in self.sight.suggestions:
                self._review(self.sight.suggestions[span])
            else:
                self._mark(span)
            self.sight = self.screen.look()
            self._check(span)
        raise RuntimeError(f"The annotator is stuck at {span}.")

    def _review(self, suggestion: Suggestion) -> None:
        span = suggestion.span
        if span not in self.referents and (intended := self._intended(suggestion)):
            self._mark(intended)
        elif self.sight.cursor != span or self.sight.on != "suggestion":
            self._go_to(suggestion)
        elif span not in self.referents:
            self.screen.press("d" if self.in_bulk and self._is_false_chain(suggestion) else "x", REJECTING)
        elif suggestion.entity != self._entity_for(span):
            self._link(span, RELINKING)
        elif self.in_bulk:
            self._accept_in_bulk(suggestion)
        else:
            self.screen.press("Enter", ACCEPTING)

    def _go_to(self, suggestion: Suggestion) -> None:
        if self.sight.resumes == suggestion.span and self.sight.on != "suggestion":
            self.screen.press("Enter", MOVING)
        elif point := self.screen.point_on(suggestion):
            self.screen.click(point, MOVING)
        elif self.sight.cursor:
            is_ahead = self._place(self.sight.cursor) < self._place(suggestion.span)
            self.screen.press("ArrowDown" if is_ahead else "ArrowUp", MOVING)

    def _accept_in_bulk(self, first: Suggestion) -> None:
        """Accept as many of the right suggestions from here on as one action can."""
        waiting = list(self.sight.suggestions.values())
        is_right = self._judge()
        right = list(takewhile(lambda each: each.on_screen and is_right(each, each.span), waiting))
        stop = waiting[len(right)] if len(right) < len(waiting) else None
        # Wrong edges need the mouse anyway. Put right first, they do not interrupt the run.
        intended = stop and stop.on_screen and stop.span not in self.referents and self._intended(stop)
        if stop and intended and is_right(stop, intended) and stop.entity == self._entity_for(intended):
            return self._mark(intended)

        in_post = [each for each in waiting if each.span.post == first.span.post]
        in_sentence = [each for each in in_post if each.span.start < first.sentence_end]
        reach = {"Enter": 1, "s": len(in_sentence), "a": len(in_post)}
        key = max((key for key in reach if reach[key] <= len(right)), key=reach.__getitem__, default="Enter")
        for beyond in reversed(waiting[reach[key] + 1 : len(right) + 1]):
            if point := self.screen.point_on(beyond):
                return self.screen.shift_click(point, ACCEPTING)
        return self.screen.press(key, ACCEPTING)

    def _judge(self) -> Callable[[Suggestion, Span], bool]:
        """Says, of one suggestion after another, whether it shows the right entity for a span."""
        shown = {self.referents[span]: entity for span, entity in self.sight.mentions.items()}

        def is_right(suggestion: Suggestion, span: Span) -> bool:
            referent, entity = self.referents.get(span), suggestion.entity or f"new {suggestion.chain}"
            if referent is not None and referent not in shown and entity not in shown.values():
                shown[referent] = entity
            return referent is not None and shown.get(referent) == entity

        return is_right

    def _is_false_chain(self, suggestion: Suggestion) -> bool:
        """They judge by the part on screen. A true mention further on goes with it, and has to be marked by hand."""
        seen = [each for each in self.sight.suggestions.values() if each.on_screen and each.chain == suggestion.chain]
        is_false = not any(each.span in self.referents or self._intended(each) for each in seen)
        return suggestion.entity is None and len(seen) > 1 and is_false

    def _mark(self, span: Span) -> None:
        meant = [
            s for s in self.sight.suggestions.values() if s.span not in self.referents and self._intended(s) == span
        ]
        self.screen.select(span, RESIZING if meant else SELECTING)
        self.sight = self.screen.look()
        if self.sight.cursor != span:
            self.screen.press("e", SELECTING)
            self.sight = self.screen.look()
        if self.sight.cursor != span:
            raise RuntimeError(f"Selecting {span} gave {self.sight.cursor}.")
        if any(each.span == self.sight.resizing and each.entity == self._entity_for(span) for each in meant):
            self.screen.press("Enter", RESIZING)
        else:
            self._link(span, RESIZING if meant else LINKING)

    def _link(self, span: Span, cause: str) -> None:
        entity = self._entity_for(span)
        if entity is None:
            self.screen.press("n", cause)
        elif entity in self.sight.digits:
            self.screen.press(str(self.sight.digits.index(entity) + 1), cause)
        elif not self.screen.link_from_list(entity, cause):
            self.screen.link_by_search(entity, SEARCHING)

    def _intended(self, suggestion: Suggestion) -> Span | None:
        """The missed mention that a false suggestion overlaps most nearly."""
        false = suggestion.span
        near = [s for s in self._missed() if s.post == false.post and s.start < false.end and false.start < s.end]
        return min(near, key=lambda span: abs(span.start - false.start) + abs(span.end - false.end), default=None)

    def _missed(self) -> list[Span]:
        return [
            span for span in self.referents if span not in self.sight.mentions and span not in self.sight.suggestions
        ]

    def _entity_for(self, span: Span) -> str | None:
        referent = self.referents[span]
        return next(
            (entity for other, entity in self.sight.mentions.items() if self.referents[other] == referent), None
        )

    def _place(self, span: Span) -> tuple[int, int, int]:
        return self.posts[span.post], span.start, -span.end

    def _check(self, span: Span) -> None:
        """Stop as soon as the editor has done something other than what it showed."""
        pairs = {(self.referents.get(marked), entity) for marked, entity in self.sight.mentions.items()}
        referents, entities = {referent for referent, _ in pairs}, {entity for _, entity in pairs}
        if None in referents or not len(pairs) == len(referents) == len(entities):
            raise RuntimeError(f"The layer went wrong at {span}.")
