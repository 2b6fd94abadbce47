"""The words of games that are no emoji's name, or that mean another picture in a game."""

# Each line is an emoji and the words for it.
_THINGS = """
🗡️ sword blade broadsword longsword dagger knife katana sabre scimitar rapier weapon
⚔️ swords
🛡️ shield armor armour buckler breastplate
🏹 bow arrows archer crossbow quiver
🔱 spear lance pike halberd
🔨 hammer mace warhammer mallet anvil
🪓 axe hatchet battleaxe
⛏️ pickaxe mine mining
🔫 gun pistol rifle blaster revolver
💣 bomb grenade cannon dynamite
🪖 helmet helm soldier troop army
❤️ heart life health hp hit_point
🩸 blood wound
💀 skull skeleton
🪙 coin gold money credit cash silver copper gp
💰 treasure loot chest purse
💎 gem jewel crystal diamond ruby emerald sapphire
⭐ star vp victory_point point pt
🏆 trophy cup
👑 crown king queen
🪵 wood log lumber timber plank
🪨 stone rock ore boulder coal
🧱 brick clay wall
🔩 iron metal steel scrap
🌾 wheat grain crop reed barley
🐑 sheep wool lamb
🍖 meat food ham
🍎 apple fruit
🫐 berry
🍇 grape
🌽 corn
🍷 wine
🥛 milk
🍯 honey
🌶️ spice pepper
🧵 cloth silk fabric
🛢️ oil barrel fuel
🔥 fire flame torch
💧 water drop
🌊 wave sea ocean river
💨 air wind
🌍 earth world globe
🪐 planet
❄️ ice snow frost
🌧️ rain
⛈️ storm
⚡ lightning bolt energy electricity thunder
☀️ sun
🌙 moon
🍃 leaf
🌱 seed plant sprout grass
🌳 tree oak
🌲 forest pine
🌸 flower
🔮 mana orb
✨ sparkle
🪄 wand staff
🧪 potion flask vial elixir
☠️ poison venom
📖 book spellbook tome
🎲 die dice d4 d6 d8 d10 d12 d20
🃏 card
♟️ pawn meeple
👷 worker
👤 player person
👥 people population
✋ hand
👊 fist
👁️ eye
👢 boot
👣 footprint step
⏳ hourglass sandglass
🕒 clock
⚙️ gear cog
🔒 lock padlock
🔑 key
🚩 flag banner
🎯 target
🏰 castle fort fortress tower
🏠 house home hut village building
🏙️ city town
⛵ ship boat
🚀 spaceship starship
📦 crate box cargo
🎒 bag
🗺️ map
⚖️ scales
🕯️ candle
🏮 lantern
🪦 grave tomb tombstone graveyard
🕸️ web cobweb
🪤 trap
🪽 wing
🐾 paw claw
🦷 fang
♠️ spade
♣️ club
🧙 wizard witch sorcerer warlock druid
🤺 knight warrior fighter
🥷 rogue thief assassin
🏴‍☠️ pirate
👹 monster orc beast
😈 demon devil
👼 angel
👻 spirit wraith spectre
🐉 dragon wyvern drake hydra
🐸 toad tadpole
🦎 gecko newt salamander chameleon iguana
🐍 serpent cobra viper
🐢 tortoise
🐦 bird sparrow robin heron
🐦‍⬛ crow raven
🦅 hawk falcon griffin vulture
🐝 bee wasp hornet
🐛 insect caterpillar larva
🦌 stag elk
🐂 bull cattle
🐕 hound
🐙 kraken tentacle
🐟 trout salmon
🐚 shell
⚪ pearl
"""
# In square brackets and with a capital, these are more often keywords than icons.
_IDEAS = """
⚔️ attack atk combat fight battle melee military
🛡️ defense defence def block
💥 damage dmg hit explosion
💪 strength power might str
👟 speed move movement agility
🏹 range ranged
💚 heal
💀 death dead kill
✨ magic spell
🧠 intelligence wisdom mind sanity
🍀 luck clover
⭐ victory score prestige fame xp
🪙 cost price
⏳ time
🔬 science research
🎭 culture
🙏 faith
🗣️ influence
🤝 trade
🔄 refresh reroll
↩️ undo
⤵️ tap exhaust
🗑️ discard trash
🔍 search
💤 sleep
🌿 nature
🌑 dark darkness shadow
☀️ light day
🌙 night
➡️ arrow
✔️ check tick yes
🚫 no forbidden
➕ plus
➖ minus
"""
# Shortcodes that are also everyday words. They are icons only between colons.
_EVERYDAY = """
zero one two three four five six seven eight nine ten back end free new off top soon cool yes abc
"""


def _by_word(table: str) -> dict[str, str]:
    lines = (line.split() for line in table.strip().splitlines())
    return {word: emoji for emoji, *words in lines for word in words}


THINGS, IDEAS = _by_word(_THINGS), _by_word(_IDEAS)
EVERYDAY_WORDS = frozenset(_EVERYDAY.split())
