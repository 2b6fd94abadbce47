"""Who may see a variant, and who works on it."""

from django.db import transaction
from django.db.models import ProtectedError

from rules.problems import Refused
from variants.accounts import designer_named
from variants.models import Variant, Visibility
from variants.tokens import new_token

# From the narrowest audience to the widest.
_AUDIENCES = [Visibility.PRIVATE, Visibility.LINK, Visibility.LISTED]


@transaction.atomic
def change(variant: Variant, new_link: bool = False, **fields: object) -> None:
    """Updates a variant. A narrower audience gets a new link, so that the old one stops working."""
    before, after = variant.visibility, str(fields.get("visibility", variant.visibility))
    narrower = _AUDIENCES.index(Visibility(after)) < _AUDIENCES.index(Visibility(before))
    # A variant that an earlier release made private still has its old link, so renew that too.
    if new_link or narrower or before == Visibility.PRIVATE != after:
        fields["link_key"] = new_token()
        variant.readers.clear()
    for name, value in fields.items():
        setattr(variant, name, value)
    variant.save(update_fields=list(fields))


def add_co_designer(variant: Variant, username: str) -> None:
    designer = designer_named(username)
    if designer == variant.owner:
        raise Refused(f"{designer} is its owner.")
    variant.co_designers.add(designer)


def delete(variant: Variant) -> None:
    try:
        variant.delete()
    except ProtectedError:
        raise Refused("It has tables or simulations, which would be lost. Archive it.") from None
