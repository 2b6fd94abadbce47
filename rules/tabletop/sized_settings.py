"""Adds the setting `card_size` to a Python game's own settings."""

from functools import cache
from typing import Any

from pydantic import create_model

from rules.drawing.sizes import CARD_SIZE, SizeName, card_size_setting
from rules.fields import Settings


def _restored(model: type[Settings], values: dict[str, Any]) -> Settings:
    return with_card_size(model).model_construct(**values)


@cache
def with_card_size(model: type[Settings]) -> type[Settings]:
    """Returns a subclass, unless the game has a use of its own for that name."""
    if CARD_SIZE in model.model_fields or hasattr(model, CARD_SIZE):
        return model
    sized = create_model(model.__name__, __base__=model, card_size=(SizeName, card_size_setting()))
    # No module holds this class, so another process makes it again from the game's own.
    sized.__reduce__ = lambda self: (_restored, (model, dict(vars(self))))  # type: ignore[method-assign]
    return sized
