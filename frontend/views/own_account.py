"""A designer's own password and API tokens."""

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from frontend.views.lookups import posted_id
from rules.problems import Refused
from variants.accounts import add_token, signed_in


class TokenForm(forms.Form):
    name = forms.CharField(max_length=80, label="What is the new token for?")


@login_required
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    designer, action, token = signed_in(request), request.POST.get("action"), ""
    password = PasswordChangeForm(
        designer, request.POST if action == "password" else None, label_suffix=""
    )
    del password.fields["old_password"].widget.attrs["autofocus"]
    naming = TokenForm(request.POST if action == "token" else None, label_suffix="")
    if password.is_valid():
        update_session_auth_hash(request, password.save())
        messages.success(request, "Your password is changed, and other devices are signed out.")
        return redirect("account")
    if action == "revoke":
        designer.api_tokens.filter(pk=posted_id(request, "token")).delete()
        messages.success(request, "The token is revoked.")
        return redirect("account")
    if naming.is_valid():
        try:
            _, token = add_token(designer, naming.cleaned_data["name"])
            naming = TokenForm(label_suffix="")
        except Refused as error:
            naming.add_error("name", str(error))
    tokens = designer.api_tokens.order_by("-pk")
    context = {"password": password, "naming": naming, "tokens": tokens, "new_token": token}
    return render(request, "account.html", context)
