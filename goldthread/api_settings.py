"""The settings of Django REST framework and of its OpenAPI schema."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotator.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["annotator.api.media.ShallowJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "annotator.api.media.AlwaysJSON",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "annotator.api.schema.OperationSchema",
    "EXCEPTION_HANDLER": "annotator.api.errors.exception_handler",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Goldthread API",
    "VERSION": "1",
    "DESCRIPTION": 'Send `Authorization: Bearer TOKEN`. Lists come in pages, and a failure is `{"detail": "…"}`.',
    "COMPONENT_SPLIT_REQUEST": True,  # without it, an upload is described as a URL
    "POSTPROCESSING_HOOKS": [],  # choices stay with their field: several fields share the name `kind` or `state`
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
}
