export function createBoard(root, table) {
  function element(tag, properties) {
    return Object.assign(document.createElement(tag), properties);
  }

  function drawPart(part) {
    const owner = part.owner === null ? "" : `${table.name(part.owner)}: `;
    const section = element("section", { textContent: `${owner}${part.name} (${part.kind})` });
    for (const card of (part.cards ?? []).filter((each) => each.face)) {
      const image = element("img", { alt: "Orchard card", width: 60 });
      table.face(card.face).then((address) => (image.src = address));
      section.append(image);
    }
    return section;
  }

  return {
    show(state) {
      const buttons = state.moves.map((move) =>
        element("button", {
          textContent: `Orchard: ${move.label} (${move.taps.length} taps)`,
          onclick: () => table.move(move.id),
        }),
      );
      root.replaceChildren(...buttons, ...state.view.tabletop.map(drawPart));
    },
  };
}
