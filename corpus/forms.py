from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from coref.errors import GoldthreadError
from coref.schemes import SCHEMES
from coref.tokens import language_code
from corpus.accounts import refuse_reserved_name, user_named
from corpus.guesses import TooManyGuesses, count_guess, forgive
from corpus.models import Project


def _ask_briefly(password: forms.Field, repeated: forms.Field) -> None:
    """In place of Django's five lines of help."""
    password.help_text = "At least 8 characters. Not a common one, all digits or like your name."
    repeated.label, repeated.help_text = "The same again", ""


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {"invalid_login": "The name or the password is wrong."}
    retry_after = 0  # seconds, once there have been too many guesses

    def clean_username(self) -> str:
        """No two names differ only in letter case, and a phone capitalises the first letter."""
        user = user_named(self.cleaned_data["username"])
        return user.username if user else self.cleaned_data["username"]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        try:
            guess = count_guess(self.request, self.cleaned_data["username"])
        except TooManyGuesses as error:
            self.retry_after = error.seconds
            raise ValidationError(f"{error} Or ask your manager for a password link.") from error
        super().clean()
        forgive(guess)
        return self.cleaned_data


class NewPasswordForm(SetPasswordForm):
    def __init__(self, user: User, data: Any) -> None:
        super().__init__(user, data)
        _ask_briefly(self.fields["new_password1"], self.fields["new_password2"])


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    """Whoever finds a browser signed in must not be able to guess the password here."""

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(user, request.POST or None)
        self.request = request

    def clean_old_password(self) -> str:
        try:
            guess = count_guess(self.request, self.user.get_username())
        except TooManyGuesses as error:
            raise ValidationError(str(error)) from error
        password = super().clean_old_password()
        forgive(guess)
        return password


class NewAccountForm(UserCreationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Your team sees it. Letters, digits and @ . + - _, without spaces."
        _ask_briefly(self.fields["password1"], self.fields["password2"])

    def clean_username(self) -> str:
        name = super().clean_username()
        refuse_reserved_name(self.cleaned_data["username"])
        return name


class NewProjectForm(forms.Form):
    name = forms.CharField(max_length=200)
    scheme = forms.ChoiceField(
        choices=[(scheme.name, scheme.title) for scheme in SCHEMES.values()],
        help_text="What counts as a mention, and what else is marked.",
    )
    language = forms.CharField(
        initial="en", max_length=10, help_text="A code such as en or de, or xx for any. Suggestions are for English."
    )

    def clean_language(self) -> str:
        try:
            return language_code(self.cleaned_data["language"])
        except GoldthreadError as error:
            raise ValidationError(str(error)) from error


class ProjectSettingsForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name", "annotators_per_document", "overlap_percent", "unassisted_percent"]
        labels = {
            "annotators_per_document": "Annotators a document",
            "overlap_percent": "Share of documents that get them all (%)",
            "unassisted_percent": "Share of documents without suggestions (%)",
        }
        help_texts = {
            "overlap_percent": "The other documents get one annotator.",
            "unassisted_percent": "Two people who accept the same suggestions agree for no good reason, and these "
            "documents show by how much. It holds for documents imported from now on.",
        }


class GuidelinesForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["guidelines"]
        help_texts = {"guidelines": "In Markdown. Annotators see them in the editor."}
        widgets = {"guidelines": forms.Textarea({"rows": 22})}
