"""The pages for signing in, signing up, invitations and password resets."""

from typing import Any

from django.contrib.auth import login
from django.contrib.auth.forms import BaseUserCreationForm
from django.contrib.auth.views import LoginView, PasswordResetConfirmView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from variants.accounts import accept, invitation_for, sign_up_is_open, signed_in
from variants.models import Designer


class DesignerForm(BaseUserCreationForm[Designer]):
    class Meta:
        model = Designer
        fields = ["username"]
        help_texts = {"username": "Playtesters see it. Letters, digits and @ . + - _ only."}


class SignIn(LoginView):
    template_name = "sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sign_up=sign_up_is_open(), **kwargs)


class ResetPassword(PasswordResetConfirmView):
    template_name = "reset_password.html"
    post_reset_login = True
    success_url = reverse_lazy("home")


def sign_up(request: HttpRequest) -> HttpResponse:
    if not sign_up_is_open():
        raise Http404
    form = DesignerForm(request.POST or None, label_suffix="")
    if not form.is_valid():
        return render(request, "invitation.html", {"form": form})
    login(request, form.save())
    return redirect("home")


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if not (found := invitation_for(token)):
        return render(request, "invitation.html", status=404)
    if found.variant and request.user.is_authenticated:
        if request.method == "POST" and accept(found, signed_in(request)):
            return redirect(found.variant)
        return render(request, "invitation.html", {"invitation": found})
    if not found.makes_account and not sign_up_is_open():
        return render(request, "invitation.html", {"invitation": found})
    form = DesignerForm(request.POST or None, label_suffix="")
    if not form.is_valid():
        return render(request, "invitation.html", {"form": form, "invitation": found})
    if not accept(found, designer := form.save(commit=False)):
        return render(request, "invitation.html", status=404)
    login(request, designer)
    return redirect(found.variant or "home")
