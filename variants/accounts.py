"""Making designers, their invitations and their API tokens."""

from datetime import timedelta

from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from rules.problems import Refused, quoted
from variants.models import ApiToken, Designer, Invitation, OpenSignUp, Variant
from variants.tokens import hashed, new_token

INVITATION_DAYS = 7
MAX_TOKENS = 100


def first_designer_invitation() -> str | None:
    """Returns a token whose link creates an admin, as long as the site has no admin."""
    if Designer.objects.filter(is_superuser=True).exists():
        Invitation.objects.filter(makes_admin=True).delete()
        return None
    token = new_token()
    Invitation.objects.create(token_hash=hashed(token), makes_admin=True)
    return token


def sign_up_is_open() -> bool:
    return OpenSignUp.objects.exists()


def set_sign_up(is_open: bool) -> None:
    OpenSignUp.objects.all().delete()
    if is_open:
        OpenSignUp.objects.create()


def invite(inviter: Designer, variant: Variant | None = None) -> str:
    """Returns a new invitation's path. Without open sign-up, only an admin's creates accounts."""
    token = new_token()
    Invitation.objects.create(
        token_hash=hashed(token), variant=variant, makes_account=inviter.is_superuser
    )
    return reverse("invitation", args=[token])


def open_invitations() -> QuerySet[Invitation]:
    recent = Q(created__gt=timezone.now() - timedelta(days=INVITATION_DAYS))
    return Invitation.objects.filter(recent | Q(makes_admin=True))


def invitation_for(token: str) -> Invitation | None:
    return open_invitations().filter(token_hash=hashed(token)).first()


def reset_path(designer: Designer) -> str:
    """Returns the path of a password reset. It ends with a sign-in, a new password, or 3 days."""
    who = urlsafe_base64_encode(str(designer.pk).encode())
    return reverse("reset-password", args=[who, default_token_generator.make_token(designer)])


def designer_named(username: str) -> Designer:
    found = username.isprintable() and Designer.objects.filter(username=username).first()
    if not found:
        raise Refused(f"There is no designer {quoted(username)}.")
    return found


@transaction.atomic
def accept(invitation: Invitation, designer: Designer) -> bool:
    """Saves the designer, unless the invitation was used in the meantime."""
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        return False
    if invitation.makes_admin:
        # Each start of the server printed such a link, and the others must stop working.
        Invitation.objects.filter(makes_admin=True).delete()
    designer.is_superuser |= invitation.makes_admin
    designer.save()
    if invitation.variant and invitation.variant.owner != designer:
        invitation.variant.co_designers.add(designer)
    return True


def issue_token(username: str, create: bool = False) -> str:
    try:
        Designer._meta.get_field("username").clean(username, None)
    except ValidationError as error:
        raise Refused(f"{quoted(username)} cannot be a user name. {error.messages[0]}") from None
    designer = Designer.objects.filter(username=username).first()
    if designer is None and not create:
        raise Refused(f"There is no designer {quoted(username)}. Add --create to make one.")
    designer = designer or Designer.objects.create_user(username, is_staff=True)
    return add_token(designer, "From the command line")[1]


def add_token(designer: Designer, name: str) -> tuple[ApiToken, str]:
    if designer.api_tokens.count() >= MAX_TOKENS:
        raise Refused(f"A designer may have {MAX_TOKENS} tokens. Revoke one on the account page.")
    token = new_token()
    return designer.api_tokens.create(name=name, token_hash=hashed(token)), token


def designer_with(token: str) -> Designer | None:
    return Designer.objects.filter(api_tokens__token_hash=hashed(token), is_active=True).first()


def signed_in(request: object) -> Designer:
    """Returns the designer of a request that a token or a session has already authenticated."""
    designer = getattr(request, "auth", None) or getattr(request, "user", None)
    assert isinstance(designer, Designer)
    return designer
