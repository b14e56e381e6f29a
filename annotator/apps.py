from django.apps import AppConfig


class AnnotatorConfig(AppConfig):
    name = "annotator"

    def ready(self) -> None:
        from corpus.chores import CHORES
        from corpus.jobs import KINDS, JobKind

        KINDS.update(
            agreement=JobKind("annotator.agreement.jobs.compare", priority=1),
            release=JobKind("annotator.releases.jobs.build", priority=2),
            importing=JobKind("annotator.importing.jobs.import_source", priority=3),
            preannotation=JobKind("annotator.suggestions.preannotate", priority=4),
            training=JobKind("annotator.lab.training.train", priority=5, is_long=True),
            evaluation=JobKind("annotator.lab.evaluations.evaluate", priority=5, is_long=True),
        )
        CHORES.append("annotator.deletion.purging.purge")
