from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from frontend.views import accounts, home, images, jobs, layouts, tables, variants

_VERSION = "variants/<int:variant_id>/v<int:number>/"
_IMAGE = "images/<slug:fingerprint>.<slug:extension>"

urlpatterns = [
    path("", home.home, name="home"),
    path("join/", home.find_table, name="find-table"),
    path("sign-in/", LoginView.as_view(template_name="sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("invitations/<slug:token>/", accounts.invitation, name="invitation"),
    path("variants/<int:variant_id>/", variants.show, name="variant"),
    path(_VERSION, variants.show, name="version"),
    path(_VERSION + "edit/", variants.edit, {"as_new": False}, name="edit-version"),
    path(_VERSION + "fork/", variants.edit, {"as_new": True}, name="fork-version"),
    path(_VERSION + "cards/", variants.cards, name="version-cards"),
    path(_VERSION + "tables/", tables.open_table, name="open-table"),
    path(_VERSION + _IMAGE, images.of_version, name="version-image"),
    path(_VERSION + "layouts/", layouts.browse, {"printing": False}, name="layouts"),
    path(_VERSION + "layouts/print/", layouts.browse, {"printing": True}, name="print-layouts"),
    path(_VERSION + "layouts/download/", layouts.download, name="download-layouts"),
    path(_VERSION + "layouts/pin/", layouts.pin, name="pin-layout"),
    path(_VERSION + "layouts/<int:seed>/" + _IMAGE, layouts.image, name="layout-image"),
    path("t/<slug:code>/", tables.show, name="table"),
    path("t/<slug:code>/join/", tables.join, name="join-table"),
    path("t/<slug:code>/start/", tables.start, name="start-table"),
    path("t/<slug:code>/feedback/", tables.feedback, name="table-feedback"),
    path("t/<slug:code>/faces/", images.faces_of_table, name="table-faces"),
    path("t/<slug:code>/" + _IMAGE, images.of_table, name="table-image"),
    path("simulations/<int:job_id>/", jobs.show, name="job"),
    path("simulations/<int:job_id>/cancel/", jobs.cancel, name="cancel-job"),
    path("simulations/<int:job_id>/retry/", jobs.retry, name="retry-job"),
]
