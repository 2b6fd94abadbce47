// "Fonts and pictures": the uploads that templates, cards and the rulebook call by name. They are the text `files`.

import { fill, html } from "../kit/dom.js";
import { counted } from "../kit/words.js";
import { cardText, cardTextFields, onCardText, setCardText } from "./card-texts.js";
import { button, tell } from "./news.js";
import { ask, formData, reason } from "./server.js";
import { ACCEPTED, acceptDrops, idOf, isFont, keys, nameOf, taken, upload } from "./uploading.js";

const lines = () => cardText("files").split("\n").map((line) => line.trim()).filter(idOf);

/** @param {string} line */
function fontOf(line) {
  const [, weight, slant, family] = line.match(/#\w{32} font (\S+) (\S+) ?(.*)$/) ?? [];
  const style = [weight.includes("-") ? "variable" : Number(weight) >= 600 ? "bold" : Number(weight) < 400 && "light", slant === "italic" && slant].filter(Boolean);
  return { family: family || nameOf(line), style: style.join(", ") || "regular" };
}

/** Lists the fonts' families and the pictures' names, as a template takes them. */
export const filesNamed = () => ({
  fonts: [...new Set(lines().filter(isFont).map((line) => fontOf(line).family))],
  pictures: lines().filter((line) => !isFont(line)).map(nameOf),
});

/** The uploads that are under way. A save waits for them. */
export const adding = { done: Promise.resolve() };

export class Files {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.list = html("ul", { class: "files" });
    this.news = html("div", { role: "status" });
    const input = html("input", { id: "add-files", type: "file", multiple: true, accept: ACCEPTED });
    input.onchange = () => this.add(taken(input));
    const help = "Pictures, SVG, fonts, or a zip of them. You can drop them here. In a card's text, :sword: draws sword.svg.";
    const field = html("div", { class: "field" }, html("label", { for: input.id }, "Add fonts and pictures"), input, html("div", { class: "help" }, help));
    this.element = html("div", { class: "shelf-of-files" }, field, this.news, this.list);
    acceptDrops(this.element, (files) => this.add(files), (error) => tell(this.news, "error", reason(error)));
    onCardText((name) => name === "files" && this.draw());
    this.draw();
  }

  /** @param {File[]} files */
  add(files) {
    adding.done = adding.done.then(async () => {
      const sent = await upload(this.form, files, this.news);
      const placed = await ask(this.form.dataset.place ?? "", formData({ ...cardTextFields(), sent: sent.lines.join("\n"), keep: "true" }));
      setCardText("files", placed.files);
      const others = [...sent.given, ...sent.lists].map(({ name }) => `${name} is neither a picture nor a font.`);
      const notices = [...sent.notices, ...others, ...placed.notices];
      tell(this.news, sent.failed ? "error" : "", `${counted(Object.keys(placed.kept).length, "file")} added.`, notices);
    }).catch((error) => tell(this.news, "error", reason(error)));
  }

  /** @param {string} line @param {number} place */
  remove(line, place) {
    // A save would bring back an upload that something still calls.
    const uploads = /** @type {HTMLInputElement} */ (this.form.elements.namedItem("uploads"));
    uploads.value = uploads.value.split("\n").filter((each) => idOf(each) !== idOf(line)).join("\n");
    const before = cardText("files");
    setCardText("files", lines().length > 1 ? before.split("\n").filter((each) => each.trim() !== line).join("\n") : "");
    const undo = button("Put it back", () => {
      setCardText("files", `${cardText("files") || before.replace(line, "").trim()}\n${line}`);
      fill(this.news);
    });
    tell(this.news, "", `${nameOf(line)} is removed.`, [], undo);
    (this.list.querySelectorAll("button")[place] ?? undo).focus();
  }

  draw() {
    fill(this.list, ...lines().map((line, place) => {
      const [name, id, font] = [nameOf(line), idOf(line), isFont(line) && fontOf(line)];
      const src = `${this.form.dataset.thumbnail?.replace("PICTURE", id)}${keys.has(id) ? `?key=${keys.get(id)}` : ""}`;
      const sample = html("span", { class: "sample", "aria-hidden": "true" }, font ? "Aa" : html("img", { src, alt: "", loading: "lazy" }));
      const remove = button("Remove", () => this.remove(line, place), "link");
      remove.setAttribute("aria-label", `Remove ${name}`);
      return html("li", {}, sample, html("span", {}, name, font && html("small", {}, `${font.family}, ${font.style}`)), remove);
    }));
  }
}
