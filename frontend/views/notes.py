"""The board of all notes for a variant."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render

from frontend.downloads import streamed
from frontend.views.lookups import version_or_404
from rules.problems import Refused
from tables.models import Note
from tables.review import notes as work
from variants.accounts import signed_in
from variants.models import Variant

PAGE = 50


class NoteFilter(forms.Form):
    state = forms.ChoiceField(
        label="Show", choices=[("", "All"), ("open", "Open"), ("dealt", "Dealt with")]
    )
    kind = forms.ChoiceField(choices=[("", "Any"), *Note.Kind.choices])
    version = forms.ChoiceField()
    tag = forms.ChoiceField()
    words = forms.CharField(max_length=200)

    def __init__(self, data: Any, numbers: list[int], tags: list[str]) -> None:
        super().__init__(data, label_suffix="")
        for name, field in self.fields.items():
            field.required = False
            if isinstance(field, forms.ChoiceField) and name in ("version", "tag"):
                values = numbers if name == "version" else tags
                field.choices = [("", "Any"), *((each, str(each)) for each in values)]

    def narrowed(self, notes: QuerySet[Note]) -> QuerySet[Note]:
        if not self.is_valid():
            return notes.none()
        data = self.cleaned_data
        wanted = {
            "kind": data["kind"],
            "version__number": data["version"],
            "tags__contains": data["tag"] and f",{data['tag']},",
            "text__icontains": data["words"],
        }
        notes = notes.filter(**{name: value for name, value in wanted.items() if value})
        return (
            notes.filter(dealt_with_in__isnull=data["state"] == "open") if data["state"] else notes
        )


def _change(request: HttpRequest, variant: Variant, notes: QuerySet[Note]) -> None:
    post, action = request.POST, request.POST.get("action")
    ids = [each for each in post.getlist("note")[:PAGE] if each.isdecimal() and len(each) < 18]
    if not (chosen := notes.filter(pk__in=ids)).exists():
        raise Refused("Tick the notes to change first.")
    if action in ("tag", "untag"):
        if not (tags := work.tags_in(post.get("tags", ""))):
            raise Refused("Type a tag, or several between commas.")
        work.retag(chosen, *((tags, []) if action == "tag" else ([], tags)))
    elif action == "reopen":
        chosen.update(dealt_with_in=None)
    else:
        versions = {str(number): pk for number, pk in variant.versions.values_list("number", "pk")}
        if post.get("in") not in versions:
            raise Refused("Choose the version that deals with them.")
        chosen.update(dealt_with_in=versions[post["in"]])


@login_required
def board(request: HttpRequest, variant_id: int) -> HttpResponseBase:
    variant = version_or_404(request, variant_id, None).variant
    every = Note.objects.of(variant, seen_by=signed_in(request))
    if request.method == "POST":
        try:
            _change(request, variant, every)
        except Refused as error:
            messages.error(request, str(error))
        return redirect(request.get_full_path())
    numbers = list(variant.versions.order_by("-number").values_list("number", flat=True))
    form = NoteFilter(request.GET, numbers, work.all_tags(every))
    notes = form.narrowed(every).order_by("-pk")
    if "csv" in request.GET:
        site = request.build_absolute_uri("/").removesuffix("/")
        return streamed(work.csv_lines(notes, site), f"notes-{variant.pk}.csv")
    page: Any = Paginator(notes.values_list("pk", flat=True), PAGE).get_page(
        request.GET.get("page")
    )
    page.object_list = work.listed(list(page))
    context = {
        "variant": variant,
        "filter": form,
        "numbers": numbers,
        "notes": page,
        "any_notes": every.exists(),
    }
    return render(request, "notes.html", context)
