// A button for each front and each back, with the number of cards that take it.

import { html, set } from "../../kit/dom.js";
import { counted } from "../../kit/words.js";
import { button } from "../news.js";
import { rebuilt, tool } from "./controls.js";
import { addTemplate } from "./templates.js";

/** @import { Control } from "./controls.js" */
/** @import { Design } from "./design.js" */

/** @param {Design} design @param {import("./types.js").Side} side @param {string} label @returns {Control} */
export function templateTabs(design, side, label) {
  // "" stands for the cards that take none.
  const names = () => [...(design.data?.[side] ?? []).map(([name]) => name), ...(design.takes[side].includes("") ? [""] : [])];
  return rebuilt(names, () => {
    const tabs = names().map((name) => {
      const [tab, count] = [button(name || (side === "fronts" ? "Plain" : "Usual"), () => design.open(side, name)), html("small")];
      tab.append(count);
      return { name, tab, count };
    });
    const adding = tool("+", side === "fronts" ? "Add a template" : "Add a back", () => addTemplate(design, side));
    return {
      element: html("div", { class: "template-tabs", role: "group", "aria-label": label }, html("span", { class: "label" }, label), ...tabs.map(({ tab }) => tab), adding),
      draw() {
        for (const { name, tab, count } of tabs) {
          const cards = design.takes[side].filter((each) => each === name).length;
          count.textContent = String(cards);
          set(tab, { "aria-pressed": String(design.side === side && design.name === name), title: counted(cards, "card") });
        }
      },
    };
  });
}
