// Checks the styles against the least browsers, which package.json lists.

import postcss from "postcss";

// A browser that lacks one of these loses only a little polish.
const POLISH = ["accent-color", "paint-order", "scrollbar-color", "text-wrap", "-webkit-tap-highlight-color"].map((name) => `properties.${name}`);

const allowing = (features) => ({ "plugin/browser-compat": [true, { allow: { features } }] });

export default {
  plugins: ["stylelint-browser-compat"],
  // The plugin skips what is inside `@container`, so it is shown `@media` instead.
  customSyntax: { parse: (css, options) => postcss.parse(String(css).replaceAll("@container", "@media"), options), stringify: postcss.stringify },
  // Nor does it know nesting, which Firefox 115 lacks, or `light-dark()`, which all of them do.
  rules: { ...allowing(POLISH), "max-nesting-depth": 0, "function-disallowed-list": ["light-dark"] },
  // On a designer's pages `:has` only widens a field, lights a border, or hides options that do not apply.
  overrides: [{ files: ["frontend/static/css/{editor,home,report,variants}.css"], rules: allowing([...POLISH, "selectors.has"]) }],
};
