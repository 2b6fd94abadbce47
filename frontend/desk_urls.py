"""The addresses of the designer's desk: accounts, editing, history, sharing and print."""

from django.urls import path

from frontend.views import (
    accounts,
    draft_tables,
    drafts,
    editing,
    history,
    manual,
    new_game,
    own_account,
    people,
    printing,
    sharing,
    strategies,
    uploads,
    workshop,
)

_VARIANT = "variants/<int:variant_id>/"
_VERSION = _VARIANT + "v<int:number>/"
_STRATEGY = _VARIANT + "strategies/<str:name>/"
_LINK = "shared/<int:variant_id>/<slug:key>/"

urlpatterns = [
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("reset/<uidb64>/<token>/", accounts.ResetPassword.as_view(), name="reset-password"),
    path("account/", own_account.show, name="account"),
    path("people/", people.show, name="people"),
    path("new/", new_game.show, name="new-game"),
    path("variants/import/", editing.import_file, name="import-variant"),
    path(_VERSION + "edit/", editing.edit, {"as_new": False}, name="edit-version"),
    path(_VERSION + "fork/", editing.edit, {"as_new": True}, name="fork-version"),
    path(_VERSION + "convert/", workshop.convert, name="convert-version"),
    path(_VERSION + "check/", editing.check, name="check-form"),
    path(_VERSION + "draft/check/", drafts.check, name="check-draft"),
    path(_VERSION + "draft/table/", drafts.table, name="try-draft"),
    path(_VERSION + "draft/faces/", drafts.faces, name="paint-draft"),
    path(_VERSION + "draft/games/", drafts.games_played, name="play-draft"),
    path(_VERSION + "draft/checks/", drafts.checks, name="probe-draft"),
    path(_VERSION + "deal/", draft_tables.draft_table, name="draft-table"),
    path(_VERSION + "read/<slug:sheet>/", editing.read_sheet, name="read-sheet"),
    path(_VERSION + "read-rules/", workshop.read_rules, name="read-rules"),
    path(_VERSION + "changes/", workshop.changes, name="draft-changes"),
    path("manual/<slug:page>/", manual.show, name="manual"),
    path("uploads/", uploads.upload, name="upload"),
    path("uploads/list/", uploads.choose_list, name="choose-list"),
    path("uploads/place/", uploads.place, name="place-uploads"),
    path(_VERSION + "uploads/<slug:picture>.webp", uploads.thumbnail, name="thumbnail"),
    path("previews/<int:preview_id>/", editing.preview, name="preview"),
    path("previews/<int:preview_id>.webp", editing.preview_image, name="preview-image"),
    path(
        "previews/table/<slug:fingerprint>.<slug:extension>",
        draft_tables.draft_image,
        name="draft-image",
    ),
    path(_VARIANT + "history/", history.show, name="history"),
    path(_VERSION + "diff/", history.diff, name="diff"),
    path(_VERSION + "go-back/", history.go_back, name="go-back"),
    path(_VERSION + "freeze/", history.freeze, name="freeze"),
    path(_VERSION + "quick-simulation/", history.quick_simulation, name="quick-simulation"),
    path(_VARIANT + "strategies/", strategies.index, name="strategies"),
    path(_VARIANT + "new-strategy/", strategies.edit, name="new-strategy"),
    path(_VARIANT + "ask-strategy/", strategies.ask, name="ask-strategy"),
    path(_STRATEGY, strategies.edit, name="strategy"),
    path(_STRATEGY + "file/", strategies.download, name="strategy-file"),
    path(_STRATEGY + "delete/", strategies.delete, name="delete-strategy"),
    path(_VARIANT + "sharing/", sharing.manage, name="sharing"),
    path(_LINK, sharing.linked, name="linked-variant"),
    path(
        _LINK + "v<int:number>/images/<slug:fingerprint>.<slug:extension>",
        sharing.linked_image,
        name="linked-image",
    ),
    path(
        _LINK + "v<int:number>/rulebook/<slug:picture>.webp",
        sharing.linked_picture,
        name="linked-picture",
    ),
    path(_VERSION + "print/", printing.choose, name="print"),
    path(_VERSION + "variant.toml", printing.variant_file, name="variant-file"),
    path(_VERSION + "sheets/<slug:sheet>.<slug:kind>", printing.sheet_file, name="sheet-file"),
    path("exports/<int:export_id>/", printing.show, name="export"),
    path("exports/<int:export_id>/file/", printing.download, name="export-file"),
    path("tabletop/<slug:key>/<slug:name>.jpg", printing.tabletop_image, name="tabletop-image"),
]
