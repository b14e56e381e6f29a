"""Every list is {"count", "next", "previous", "results"}, one page at a time."""

from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination


class Paging(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500
    invalid_page_message = "The list has no such page."


class PageQuery(serializers.Serializer):
    """Lists that can be filtered add their own parameters."""

    page = serializers.IntegerField(min_value=1, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=Paging.max_page_size, default=Paging.page_size)
