from django.apps import apps

from cards.models import Preview
from config.server import recovery
from variants.leases import LeasedWork
from variants.models import Designer


def test_every_kind_of_leased_work_is_recovered():
    leased = {model for model in apps.get_models() if issubclass(model, LeasedWork)}
    assert recovery.LEASED_WORK.keys() == leased


def test_a_new_start_frees_leased_work_and_leaves_finished_work_alone(db):
    previews = Designer.objects.create(username="designer").previews
    held = previews.create(data={}, place=0, running=True, attempts=2)
    previews.create(data={}, place=1, lease_until=None)
    recovery.end_leases()
    assert [*Preview.objects.expired().values_list("pk", "attempts")] == [(held.pk, 0)]
