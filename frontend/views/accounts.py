from django.contrib.auth import login
from django.contrib.auth.forms import BaseUserCreationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.faces import sample_faces
from variants.accounts import accept, invitation_for
from variants.models import Designer, Version


class DesignerForm(BaseUserCreationForm[Designer]):
    class Meta:
        model = Designer
        fields = ["username"]


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if found := invitation_for(token):
        # Drawn while the form is filled in, so that the first home page has its pictures.
        for version in Version.objects.filter(variant__owner=None, variant__name="standard"):
            sample_faces(version)
        form = DesignerForm(request.POST or None, label_suffix="")
        if not form.is_valid():
            return render(request, "invitation.html", {"form": form, "invitation": found})
        designer = form.save(commit=False)
        if accept(found, designer):
            login(request, designer)
            return redirect("home")
    return render(request, "invitation.html", status=404)
