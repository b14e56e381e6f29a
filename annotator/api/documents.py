"""Documents and their text. Annotators read theirs through their layers."""

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.endpoint import Endpoint, operation
from annotator.api.paging import PageQuery
from annotator.deletion.documents import delete_documents
from annotator.documents import corrections
from annotator.documents.finding import FILTERS, find_documents
from annotator.practice import set_practice
from corpus.models import Document, Member, Post


class DocumentSerializer(serializers.ModelSerializer):
    class Meta:
        model = Document
        fields = read_only_fields = [
            *("id", "name", "title", "url", "edition", "comment_count", "token_count"),
            *("incomplete", "unassisted", "practice", "created"),
        ]


class DocumentDetails(DocumentSerializer):
    is_frozen = serializers.SerializerMethodField(help_text="Annotation has begun, so the text cannot be corrected.")

    class Meta(DocumentSerializer.Meta):
        fields = [*DocumentSerializer.Meta.fields, "is_frozen"]

    def get_is_frozen(self, document: Document) -> bool:
        return corrections.has_begun(document)


class DocumentQuery(PageQuery):
    q = serializers.CharField(default="", allow_blank=True, help_text="Words of its text, a name, or part of a URL.")
    only = serializers.ChoiceField([(name, label) for name, (label, _) in FILTERS.items()], required=False)


class PostSerializer(serializers.ModelSerializer):
    id = serializers.CharField(source="key", help_text="title, article, or the comment's id.")

    class Meta:
        model = Post
        fields = read_only_fields = ["id", "parent", "author", "published", "text", "quotes", "deleted", "edition"]


class Practice(serializers.Serializer):
    practice = serializers.BooleanField()


class Article(serializers.Serializer):
    title = serializers.CharField(allow_blank=True)
    text = serializers.CharField(allow_blank=True, help_text="A blank line parts paragraphs.")


class DroppedComment(serializers.Serializer):
    comment = serializers.CharField(trim_whitespace=False, help_text="Its id.")


class DocumentsView(Endpoint):
    @operation(query=DocumentQuery, page_of=DocumentSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The project's documents, in the order of import."""
        project = self.member(slug, "reviewer").project
        return self.page(find_documents(project, self.query["q"], self.query.get("only", "")))


class DocumentView(Endpoint):
    @operation(gives=DocumentDetails)
    def get(self, request: Request, slug: str, document_id: int) -> Response:
        """A document."""
        return self.answer(_document(self.member(slug, "reviewer"), document_id))

    @operation(body=Practice, gives=DocumentDetails)
    def patch(self, request: Request, slug: str, document_id: int) -> Response:
        """Make it a practice document, or a part of the corpus again."""
        document = _document(self.member(slug, "manager"), document_id)
        if "practice" in self.body:
            set_practice(document, self.body["practice"])
        return self.answer(document)

    @operation(status=204)
    def delete(self, request: Request, slug: str, document_id: int) -> Response:
        """Delete a document with its layers. It can be restored for 30 days."""
        member = self.member(slug, "manager")
        delete_documents(member.project, [_document(member, document_id)], self.user)
        return Response(status=204)


class PostsView(Endpoint):
    @operation(page_of=PostSerializer)
    def get(self, request: Request, slug: str, document_id: int) -> Response:
        """A document's title, article and comments."""
        document = _document(self.member(slug, "reviewer"), document_id)
        return self.page(document.posts.defer("sentences").order_by("position"))


class ArticleView(Endpoint):
    @operation(body=Article, status=204)
    def put(self, request: Request, slug: str, document_id: int) -> Response:
        """Correct the title and the article, before anybody has begun on them."""
        corrections.correct_article(_document(self.member(slug, "manager"), document_id), **self.body)
        return Response(status=204)


class DropView(Endpoint):
    @operation(body=DroppedComment, status=204)
    def post(self, request: Request, slug: str, document_id: int) -> Response:
        """Drop a comment before anybody has begun, and keep it out of later imports."""
        corrections.drop_comment(_document(self.member(slug, "manager"), document_id), self.body["comment"])
        return Response(status=204)


def _document(member: Member, document_id: int) -> Document:
    return get_object_or_404(member.project.documents, pk=document_id)
