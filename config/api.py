"""The HTTP API: its routes, and how it refuses."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError
from ninja.security import django_auth

from frontend.job_files import router as job_files
from rules.problems import Refused
from simulations.api import router as simulations
from tables.api import router as tables
from tables.seating import NoSeat
from variants.api import DesignerToken

api = NinjaAPI(title="Playbench", version="1", auth=[DesignerToken(), django_auth], docs_url=None)
api.add_router("", tables)
api.add_router("", simulations)
api.add_router("", job_files)


@api.exception_handler(Refused)
def refused(request: HttpRequest, error: Refused) -> HttpResponse:
    status = 409 if isinstance(error, NoSeat) else 422
    return api.create_response(request, {"detail": str(error)}, status=status)


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    # A location starts with "body" and the name of the view's argument.
    lines = (
        f"{'.'.join(map(str, each['loc'][2:])) or each['loc'][0]}: {each['msg']}"
        for each in error.errors
    )
    return api.create_response(request, {"detail": "\n".join(lines)}, status=422)
