"""Making designers, and their API tokens."""

from django.core.exceptions import ValidationError
from django.db import transaction

from rules.problems import Refused, quoted
from variants.models import ApiToken, Designer, Invitation
from variants.tokens import hashed, new_token


def first_designer_invitation() -> str | None:
    """A token that creates an admin, for as long as the site has none."""
    if Designer.objects.filter(is_superuser=True).exists():
        Invitation.objects.filter(makes_admin=True).delete()
        return None
    token = new_token()
    Invitation.objects.create(token_hash=hashed(token), makes_admin=True)
    return token


def invitation_for(token: str) -> Invitation | None:
    return Invitation.objects.filter(token_hash=hashed(token)).first()


@transaction.atomic
def accept(invitation: Invitation, designer: Designer) -> bool:
    """Save the designer, unless the invitation was used in the meantime."""
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        return False
    if invitation.makes_admin:
        # Every start printed a link of its own.
        Invitation.objects.filter(makes_admin=True).delete()
    designer.is_superuser = invitation.makes_admin
    designer.save()
    return True


def issue_token(username: str, create: bool = False) -> str:
    try:
        Designer._meta.get_field("username").clean(username, None)
    except ValidationError as error:
        raise Refused(f"{quoted(username)} cannot be a user name. {error.messages[0]}") from None
    designer = Designer.objects.filter(username=username).first()
    if designer is None and not create:
        raise Refused(f"There is no designer {quoted(username)}. Add --create to make one.")
    token = new_token()
    designer = designer or Designer.objects.create_user(username, is_staff=True)
    ApiToken.objects.create(designer=designer, token_hash=hashed(token))
    return token


def designer_with(token: str) -> Designer | None:
    return Designer.objects.filter(api_tokens__token_hash=hashed(token), is_active=True).first()


def signed_in(request: object) -> Designer:
    """The designer of a request that is known to have one, by token or by session."""
    designer = getattr(request, "auth", None) or getattr(request, "user", None)
    assert isinstance(designer, Designer)
    return designer
