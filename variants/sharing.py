"""Who may see a variant, and who works on it."""

from django.db import transaction
from django.db.models import ProtectedError

from rules.problems import Refused
from variants.accounts import designer_named
from variants.models import Variant, Visibility
from variants.tokens import new_token


@transaction.atomic
def renew_link(variant: Variant) -> None:
    """The old link stops working, also for those who have opened it."""
    variant.link_key = new_token()
    variant.save(update_fields=["link_key"])
    variant.readers.clear()


@transaction.atomic
def change(variant: Variant, **fields: object) -> None:
    # A link from before it was private must not work again.
    if variant.visibility == Visibility.PRIVATE and "visibility" in fields:
        renew_link(variant)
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
