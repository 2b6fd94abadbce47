// Crazy Eights for boardgame.io, the peer's game. A card is a number: 13 × suit + rank.

const EIGHT = 7;
const HAND = 7;
const TURN_LIMIT = 400;

export const playable = (hand, top) =>
  hand.filter((card) => [EIGHT, top % 13].includes(card % 13) || Math.floor(card / 13) === Math.floor(top / 13));

export const eights = {
  name: "eights",
  turn: { maxMoves: 1 },
  setup({ ctx, random }) {
    const stock = random.Shuffle(Array.from({ length: 52 }, (_, card) => card));
    return { hands: ctx.playOrder.map(() => stock.splice(0, HAND)), pile: [stock.pop()], stock };
  },
  moves: {
    act: {
      client: false,
      // With no card, the player draws.
      move({ G, playerID, random }, card) {
        const [hand, choices] = [G.hands[playerID], playable(G.hands[playerID], G.pile.at(-1))];
        if (choices.length ? !choices.includes(card) : card !== null) return "INVALID_MOVE";
        if (card !== null) return void G.pile.push(...hand.splice(hand.indexOf(card), 1));
        if (!G.stock.length) G.stock = random.Shuffle(G.pile.splice(0, G.pile.length - 1));
        hand.push(...G.stock.splice(0, 1));
      },
    },
  },
  endIf: ({ G, ctx }) => ctx.turn > TURN_LIMIT || G.hands.some((hand) => !hand.length) || undefined,
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID] ?? null,
    top: G.pile.at(-1),
    stock: G.stock.length,
    sizes: G.hands.map((hand) => hand.length),
  }),
};
