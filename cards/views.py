from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control

from rules.drawing.icons import icon_files, icon_svg


@cache_control(public=True, max_age=7 * 24 * 3600)
def icon(request: HttpRequest, code: str) -> HttpResponse:
    """Serves an emoji's SVG. As static files, thousands of icons would slow every start."""
    if code not in icon_files():
        raise Http404
    return HttpResponse(icon_svg(code), content_type="image/svg+xml")
