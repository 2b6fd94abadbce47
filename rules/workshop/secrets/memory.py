"""Works out from the machine's journal who knows which card, when somebody asks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from rules.tabletop.knowing.knowledge import ALL, SHUFFLE, Catalog, Knowledge
from rules.workshop.linking import Linked
from rules.workshop.machine.memory import Past
from rules.workshop.machine.state import WrittenState
from rules.workshop.secrets.whereabouts import Whereabouts, Zones, entries


@dataclass(slots=True)
class Memory:
    """What was known after a stretch of the journal. Clones share it, so only a copy is changed."""

    knowledge: Knowledge
    cards: Whereabouts
    # For each viewer, what their redeals of this moment have in common.
    deals: dict[int, Any] = field(default_factory=dict)

    def copy(self) -> "Memory":
        return Memory(self.knowledge.copy(), self.cards.copy())


def backs_of(linked: Linked) -> list[int]:
    """Numbers the decks, and returns each card's."""
    decks: dict[str, int] = {}
    backs = [
        decks.setdefault(repr(dict(design.back) or design.sheet), len(decks))
        for design in linked.designs
    ]
    return [backs[design] for design in linked.design_of]


def first_memory(linked: Linked) -> Memory:
    """Everybody knows which cards start in which zone, but not their order."""
    image = linked.image
    cards = Whereabouts(Zones(linked), image.mem, dict(enumerate(linked.card_records)))
    knowledge = Knowledge(Catalog(linked.design_of, backs_of(linked)), image.players)
    knowledge.see(range(image.cards))
    for zone, held in cards.held.items():
        if held and cards.zones.seen_by[zone] != ALL:
            knowledge.steps.append((SHUFFLE, held, ALL))
            knowledge.steps += cards.sightings(held)
    return Memory(knowledge.copy(), cards)


def past_knowing(known: Memory | Callable[[], Memory]) -> Past:
    """Returns a past of which only this is left: a memory, or the way to work one out."""
    past = Past(None, vec[i64]())
    past.known = known
    return past


def keep(past: Past, memory: Memory) -> None:
    """Caches what a past comes to, and frees its journals."""
    # A copy has no steps pending, so that threads may share it.
    memory.knowledge = memory.knowledge.copy()
    past.known = memory
    past.before, past.journal = None, vec[i64]()


def recall(linked: Linked, last: Past | None) -> Memory:
    """Returns what is known after a past, reading only the journals that nobody has read yet."""
    unread: list[vec[i64]] = []
    past = last
    while past is not None:
        # In this order, since another thread may `keep` it meanwhile.
        journal, before = past.journal, past.before
        if past.known is not None:
            break
        unread.append(journal)
        past = before
    memory: Memory
    if past is None:
        memory = first_memory(linked)
    else:
        known = past.known
        memory = past.known = known if type(known) is Memory else known()
    if last is not None and unread:
        memory = memory.copy()
        for journal in reversed(unread):
            for entry in entries(journal):
                memory.cards.read(entry, memory.knowledge.steps)
        keep(last, memory)
    return memory


def memory_of(linked: Linked, state: WrittenState) -> Memory:
    """Returns what is known now."""
    past = state.seal()
    if past is None:
        state.past = past = past_knowing(first_memory(linked))
    return recall(linked, past)


def knowledge_of(linked: Linked, state: WrittenState) -> Knowledge:
    """Says who knows which card now. A card is its number, and its kind the index of its design."""
    return memory_of(linked, state).knowledge
