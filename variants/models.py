from functools import cached_property
from typing import Any, Self

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.bots.strategies.naming import PREFIX
from rules.game import Game
from rules.loading.registry import game_of, games
from rules.problems import Refused
from rules.rulesets import Ruleset, from_data
from rules.versions.formats import upgraded
from rules.written_game import WrittenGame
from variants.tokens import new_token


class Designer(AbstractUser):
    """Anyone with an account. An admin is a superuser; playtesters need no account."""

    is_staff = models.BooleanField(
        "may open the admin", default=True, help_text="There they see only their own work."
    )

    class Meta:
        verbose_name = "designer"


class Invitation(models.Model):
    """A link that works once: it creates a designer, adds one to a variant, or both."""

    token_hash = models.CharField(max_length=64, unique=True)
    makes_admin = models.BooleanField(default=False)
    makes_account = models.BooleanField(default=True)
    variant = models.ForeignKey("Variant", models.CASCADE, null=True, related_name="invitations")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class OpenSignUp(models.Model):
    """Anyone may make an account while a row of this model exists."""

    since = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Sign-up is open since {self.since:%Y-%m-%d}"


class ApiToken(models.Model):
    designer = models.ForeignKey(Designer, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=80, blank=True)
    token_hash = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return f"Token {self.pk} of {self.designer}"


class Upload(models.Model):
    """A stored picture, which counts against the first designer who sent it."""

    picture = models.CharField(max_length=32, unique=True)
    owner = models.ForeignKey(Designer, models.CASCADE, related_name="uploads")
    size = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Picture {self.picture}"


class Visibility(models.TextChoices):
    PRIVATE = "private", "Private"
    LINK = "link", "Open to those with its link"
    LISTED = "listed", "Listed"


def _team(designer: Designer) -> models.Q:
    return models.Q(owner=designer) | models.Q(pk__in=designer.shared_variants.values("pk"))


class VariantQuerySet(models.QuerySet["Variant"]):
    def worked_on_by(self, designer: Designer) -> Self:
        """Filters to those that the designer owns or co-designs, and so sees all the play of."""
        return self.filter(_team(designer))

    def visible_to(self, designer: Designer) -> Self:
        if designer.is_superuser:
            return self.all()
        linked = models.Q(visibility=Visibility.LINK, pk__in=designer.linked_variants.values("pk"))
        public = models.Q(owner=None) | models.Q(visibility=Visibility.LISTED)
        return self.filter(_team(designer) | linked | public)


class Variant(models.Model):
    """A line of versions. A preset is a variant with no owner."""

    name = models.CharField(max_length=80)
    game = models.SlugField(max_length=80)
    owner = models.ForeignKey(Designer, models.PROTECT, null=True, related_name="variants")
    co_designers = models.ManyToManyField(Designer, related_name="shared_variants")
    visibility = models.CharField(max_length=8, choices=Visibility, default=Visibility.PRIVATE)
    # The secret in its sharing link. It is not hashed, since the owner may copy it at any time.
    link_key = models.CharField(max_length=64, default=new_token)
    # The designers who have opened its link.
    readers = models.ManyToManyField(Designer, related_name="linked_variants")
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    objects = VariantQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "name"], condition=models.Q(owner=None), name="one_of_each_preset"
            )
        ]

    def __str__(self) -> str:
        return f"{self.game_name}: {self.name}" if self.is_preset else self.name

    def get_absolute_url(self) -> str:
        return reverse("variant", args=[self.pk])

    @property
    def is_preset(self) -> bool:
        return self.owner_id is None

    @property
    def game_name(self) -> str:
        return games()[self.game].name if self.game in games() else self.game

    @property
    def is_written(self) -> bool:
        return isinstance(games().get(self.game), WrittenGame)

    @property
    def title(self) -> str:
        """What players know the game as. Each variant of written rules is a game of its own."""
        game = games().get(self.game)
        if not isinstance(game, WrittenGame):
            return self.game_name
        starter = game.starters.get(self.name) if self.is_preset else None
        return starter.title if starter else self.name

    def is_managed_by(self, designer: Designer) -> bool:
        return not self.is_preset and (designer.is_superuser or self.owner_id == designer.pk)

    def is_edited_by(self, designer: Designer) -> bool:
        return self.is_managed_by(designer) or self.co_designers.contains(designer)

    def newest(self) -> "Version":
        return self.versions.latest("number")


class VersionQuerySet(models.QuerySet["Version"]):
    def visible_to(self, designer: Designer) -> Self:
        visible = Variant.objects.visible_to(designer)
        return self.filter(variant__in=visible).select_related("variant")


class Version(models.Model):
    """One save of a variant, which never changes.

    It holds every setting, sheet and text, so a game's new defaults do not reach it.
    """

    variant = models.ForeignKey(Variant, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    data = models.JSONField()
    note = models.CharField(max_length=500, blank=True)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    author = models.ForeignKey(Designer, models.PROTECT, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    objects = VersionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["variant", "number"], name="one_of_each")]

    def __str__(self) -> str:
        if self.variant.is_preset and self.number == 1:
            return str(self.variant)
        return f"{self.variant} v{self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A version never changes. Add another.")
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("version", args=[self.variant_id, self.number])

    @cached_property
    def ruleset(self) -> Ruleset:
        return from_data(self.data)

    @cached_property
    def game(self) -> Game | None:
        """Its game, or None if that is not installed or no longer accepts its rules text."""
        try:
            return game_of(self.data)
        except Refused:
            return None

    def stores(self, ruleset: Ruleset) -> bool:
        """Says whether its data is exactly this ruleset's, in whichever format it was saved."""
        return upgraded(self.data) == ruleset.to_data()


class TrainedBot(models.Model):
    """The weights that one training gave. `trained_bots.py` keeps and finds them."""

    # The `key` and `subject` of its Lesson (rules/bots/lessons.py).
    key = models.CharField(max_length=64, unique=True)
    subject = models.CharField(max_length=64, db_index=True)
    effort = models.FloatField()
    # JSON as text, since PostgreSQL would sort its keys, and the order of a sum changes its result.
    weights = models.TextField()
    used = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Trained bot {self.key[:8]}"


class StrategyQuerySet(models.QuerySet["Strategy"]):
    def visible_to(self, designer: Designer) -> Self:
        if designer.is_superuser:
            return self.all()
        teams = models.Q(private_to=None, variant__in=Variant.objects.worked_on_by(designer))
        own = models.Q(private_to=designer, variant__in=Variant.objects.visible_to(designer))
        return self.filter(teams | own)


class Strategy(models.Model):
    """A list of preferences that plays as a bot, in any version of its variant."""

    variant = models.ForeignKey(Variant, models.CASCADE, related_name="strategies")
    name = models.CharField(max_length=40)
    text = models.TextField()
    # Set if its author does not work on the variant, as with a preset.
    private_to = models.ForeignKey(Designer, models.CASCADE, null=True, related_name="+")
    author = models.ForeignKey(Designer, models.PROTECT, related_name="+")
    saved = models.DateTimeField(auto_now=True)

    objects = StrategyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "strategies"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("strategy", args=[self.variant_id, self.name])

    @property
    def bot(self) -> str:
        return PREFIX + self.name

    @property
    def private(self) -> bool:
        return self.private_to_id is not None
