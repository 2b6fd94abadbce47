from django.contrib.auth import login
from django.contrib.auth.forms import BaseUserCreationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from variants.accounts import accept, invitation_for
from variants.models import Designer


class DesignerForm(BaseUserCreationForm[Designer]):
    class Meta:
        model = Designer
        fields = ["username"]


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if found := invitation_for(token):
        form = DesignerForm(request.POST or None, label_suffix="")
        if not form.is_valid():
            return render(request, "invitation.html", {"form": form, "invitation": found})
        designer = form.save(commit=False)
        if accept(found, designer):
            login(request, designer)
            return redirect("home")
    return render(request, "invitation.html", status=404)
