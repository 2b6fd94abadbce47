"""Files in Django's storage that are named by their content."""

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage


def read(name: str) -> bytes:
    with default_storage.open(name) as file:
        content: bytes = file.read()
        return content


def store(name: str, content: bytes) -> None:
    default_storage.delete(name)
    saved = default_storage.save(name, ContentFile(content))
    if saved != name:
        # Another process has just stored the same.
        default_storage.delete(saved)
