"""One module a command, each with `add_arguments(parser)` and `run(args)`.

Only the chosen command's module is imported, so that `--help` and `score` never pay for Django or spaCy.
"""

# name: (module, summary)
COMMANDS = {
    "serve": ("serve", "start the database, broker, worker and web server"),
    "worker": ("worker", "run one more worker, on any machine that reaches the database and broker"),
    "backup": ("backup", "save the whole installation in one file"),
    "restore": ("restore", "bring a whole installation back from a backup"),
    "login-link": ("login_link", "print a one-time sign-in URL"),
    "api-token": ("api_token", "print a new API token for a user"),
    "import": ("import_sources", "import URLs, files or folders into a project"),
    "export": ("export", "write a project's gold or another layer to a file"),
    "release": ("release", "freeze a named release of the gold, or save one as a zip"),
    "restore-text": ("restore_text", "put the text back into a text-free release"),
    "erase": ("erase", "erase a comment on its author's request"),
    "agreement": ("agreement", "report how far a project's annotators agree"),
    "scrape": ("scrape", "print the threads of URLs or files as Thread JSON"),
    "convert": ("convert", "convert between annotated formats"),
    "score": ("score", "score a response against a key"),
    "resolve": ("resolve", "run a resolver on a file"),
    "train": ("train", "adapt a resolver to a project's gold"),
    "evaluate": ("evaluate", "score resolvers against the gold or a file"),
}
