"""Assembles the HTTP API from the apps' routers, and turns errors into JSON responses."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import ValidationError
from ninja.operation import Operation
from ninja.security import django_auth

from cards.api import router as exports
from frontend.reports.job_files import router as job_files
from rules.problems import Refused
from simulations.api.lists import router as simulations
from tables.actions.seating import NoSeat
from tables.api.lists import router as tables
from variants.api.common import DesignerToken
from variants.api.files import router as files
from variants.api.strategies import router as strategies
from variants.api.tokens import router as tokens
from variants.api.variants import router as variants
from variants.versions import NotAllowed

# Programs find a route in openapi.json by its id, which Ninja makes from its function's module.
# These modules' routes were released under other ids.
_ID_PREFIXES = {
    "frontend.reports.job_files": "frontend_job_files",
    "simulations.api.jobs": "simulations_api",
    "tables.api.play": "tables_api",
}


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        view = operation.view_func
        if prefix := _ID_PREFIXES.get(view.__module__):
            return f"{prefix}_{view.__name__}"
        return super().get_openapi_operation_id(operation)


api = _Api(
    title="Playbench",
    version="1",
    auth=[DesignerToken(), django_auth],
    # Swagger UI would otherwise send the URL of openapi.json to an outside validator.
    docs=Swagger(settings={"validatorUrl": None}),
)
api.add_router("", tables)
api.add_router("", simulations)
for router in (job_files, variants, files, exports, tokens, strategies):
    api.add_router("", router)


@api.exception_handler(Refused)
def refused(request: HttpRequest, error: Refused) -> HttpResponse:
    status = 409 if isinstance(error, NoSeat) else 403 if isinstance(error, NotAllowed) else 422
    return api.create_response(request, {"detail": str(error)}, status=status)


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    # A location starts with "body" and the name of the view's argument.
    lines = (
        f"{'.'.join(map(str, each['loc'][2:])) or each['loc'][0]}: "
        + each["msg"].removeprefix("Value error, ")
        for each in error.errors
    )
    return api.create_response(request, {"detail": "\n".join(lines)}, status=422)
