// Checks the browser code against the least browsers, which package.json lists.

import tscompat from "@koddsson/eslint-plugin-tscompat";
import compatData from "@mdn/browser-compat-data/forLegacyNode";
import parser from "@typescript-eslint/parser";
import browserslist from "browserslist";

const least = browserslist();

/** The least browsers that lack a feature in MDN's data. */
function lacking({ __compat: { support } }) {
  return least.filter((browser) => {
    const [name, version] = browser.replace("ios_saf", "safari_ios").split(" ");
    const since = [support[name]].flat().filter((each) => !each.prefix && !each.flags).map((each) => String(each.version_added).replace("≤", ""));
    return !since.some((added) => parseFloat(added) <= parseFloat(version));
  });
}

/** The members of an interface that one of the least browsers lacks, each with a message. */
const lateMembers = (type) =>
  Object.entries(compatData.api[type])
    .filter(([name, feature]) => name !== "__compat" && lacking(feature).length)
    .map(([name, feature]) => [name, `It is missing in ${lacking(feature).join(", ")}.`]);

// tscompat goes by types. It misses what an element inherits, such as `checkVisibility`, and static
// methods, such as `URL.canParse`. These go by name.
const inherited = [...new Map(["Node", "Element", "HTMLElement", "SVGElement"].flatMap(lateMembers))].map(([property, message]) => ({ property, message }));
const statics = Object.keys(compatData.api).flatMap((object) =>
  lateMembers(object).flatMap(([name, message]) => (name.endsWith("_static") ? [{ object, property: name.replace("_static", ""), message }] : [])),
);

export default [
  {
    files: ["frontend/static/**/*.js"],
    languageOptions: { parser, parserOptions: { project: "tsconfig.json" } },
    plugins: { tscompat },
    rules: {
      "tscompat/tscompat": ["error", { browserslist: least }],
      "no-restricted-properties": ["error", ...inherited, ...statics],
    },
  },
];
