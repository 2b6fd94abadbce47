from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control

from rules.drawing.icons import icon_files


@cache_control(public=True, max_age=7 * 24 * 3600)
def icon(request: HttpRequest, code: str) -> HttpResponse:
    """Serves an emoji's SVG. As static files, thousands of icons would slow every start."""
    if code not in icon_files():
        raise Http404
    return HttpResponse(icon_files()[code].read_bytes(), content_type="image/svg+xml")
