"""Asks the bots through the site's form, and fetches a report's files."""

import csv

from asgiref.sync import async_to_sync
from django.urls import reverse

from simulations.models import Job
from tests.simulations.jobs.worker import finish


def ask(client, version, study="", **fields):
    url = reverse("simulate", args=[version.variant_id, version.number])
    form = client.get(url, {"study": study}).context["form"]
    data = {field.name: field.value() for field in form if field.value() is not None}
    return client.post(f"{url}?study={study}", data | fields)


def done(client, *question, **fields):
    assert ask(client, *question, **fields).status_code == 302
    job = finish(Job.objects.latest("pk"))
    assert job.status == "done", job.error
    return job, client.get(job.get_absolute_url()).text


def downloaded(client, job, name):
    async def whole(response):
        return b"".join([part async for part in response.streaming_content]).decode()

    return async_to_sync(whole)(client.get(reverse("job-file", args=[job.pk, name])))


def table(client, job, name):
    return list(csv.DictReader(downloaded(client, job, name).splitlines()))
