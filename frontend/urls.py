from django.contrib.auth.views import LogoutView
from django.urls import path

from frontend import desk_urls
from frontend.views import (
    accounts,
    blind_tests,
    home,
    images,
    jobs,
    layouts,
    notes,
    playtests,
    replays,
    tables,
    variants,
)

_VERSION = "variants/<int:variant_id>/v<int:number>/"
_IMAGE = "images/<slug:fingerprint>.<slug:extension>"

urlpatterns = [
    path("", home.home, name="home"),
    path("join/", home.find_table, name="find-table"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("invitations/<slug:token>/", accounts.invitation, name="invitation"),
    path("variants/<int:variant_id>/", variants.show, name="variant"),
    path(_VERSION, variants.show, name="version"),
    *desk_urls.urlpatterns,
    path(_VERSION + "cards/", variants.cards, name="version-cards"),
    path(_VERSION + "tables/", tables.open_table, name="open-table"),
    path(_VERSION + _IMAGE, images.of_version, name="version-image"),
    path(_VERSION + "layouts/", layouts.browse, {"printing": False}, name="layouts"),
    path(_VERSION + "layouts/print/", layouts.browse, {"printing": True}, name="print-layouts"),
    path(_VERSION + "layouts/download/", layouts.download, name="download-layouts"),
    path(_VERSION + "layouts/pin/", layouts.pin, name="pin-layout"),
    path(_VERSION + "layouts/<int:seed>/" + _IMAGE, layouts.image, name="layout-image"),
    path(_VERSION + "faces/", images.faces_of_version, name="version-faces"),
    path(_VERSION + "example/", replays.version_example, name="version-example"),
    path(_VERSION + "playtests/", playtests.show, name="playtests"),
    path("variants/<int:variant_id>/notes/", notes.board, name="notes"),
    path("blind/<slug:code>/", blind_tests.show, name="blind-test"),
    path("blind/<slug:code>/qr.svg", blind_tests.qr, name="blind-test-qr"),
    path("blind/<slug:code>/close/", blind_tests.close, name="close-blind-test"),
    path("t/<slug:code>/", tables.show, name="table"),
    path("t/<slug:code>/join/", tables.join, name="join-table"),
    path("t/<slug:code>/start/", tables.start, name="start-table"),
    path("t/<slug:code>/feedback/", tables.feedback, name="table-feedback"),
    path("t/<slug:code>/qr.svg", tables.qr, name="table-qr"),
    path("t/<slug:code>/seat/<slug:token>/", tables.take_seat_here, name="take-seat"),
    path("t/<slug:code>/leave/", tables.leave, name="leave-table"),
    path("t/<slug:code>/rematch/", tables.rematch, name="rematch"),
    path("t/<slug:code>/example/", replays.table_example, name="table-example"),
    path("t/<slug:code>/replay/", replays.show, name="replay"),
    path("t/<slug:code>/replay/data/", replays.data, name="replay-data"),
    path("t/<slug:code>/log.json", replays.log, name="table-log"),
    path("t/<slug:code>/play-on/", replays.play_on, name="play-on"),
    path("t/<slug:code>/faces/", images.faces_of_table, name="table-faces"),
    path("t/<slug:code>/" + _IMAGE, images.of_table, name="table-image"),
    path("simulations/<int:job_id>/", jobs.show, name="job"),
    path("simulations/<int:job_id>/cancel/", jobs.cancel, name="cancel-job"),
    path("simulations/<int:job_id>/retry/", jobs.retry, name="retry-job"),
]
