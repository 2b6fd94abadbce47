// The panel beside the rules editor: joins the editor's drafts to the try-out table and the quick results.

import { workshop } from "../editor/workshop/page.js";
import { part } from "../table/page.js";
import { Results } from "./results.js";
import { TryTable } from "./table.js";

/** @import { Problem } from "../editor/server.js" */

/** The fault or the jam of the game on the table. @type {{problem: Problem, fault: boolean} | undefined} */
let atTable;
/** Settles once the table has tried the newest draft. */
let replayed = Promise.resolve();

const table = new TryTable((stop, fault) => {
  const had = atTable;
  atTable = stop ? { problem: stop.problem, fault } : undefined;
  if (had || atTable) mark();
});
const results = new Results((game) => table.open(game, true), async () => {
  mark();
  await replayed;
  const first = results.found.find(({ fault }) => fault) ?? (table.hasJam ? undefined : results.found.find(({ jam }) => jam));
  if (first?.game && !table.inUse && !table.hasFault) table.open(first.game, false);
});

function mark() {
  results.leaveOut(atTable?.problem);
  const found = [...(atTable ? [atTable] : []), ...results.found];
  workshop.remark(found.filter(({ problem }) => problem.line || problem.row || problem.setting).map(({ problem, fault }) => ({ ...problem, fault, remark: !fault })));
}

function passed() {
  const draft = workshop.passed;
  if (!draft || !workshop.seating) return;
  const { counts, players } = workshop.seating;
  atTable = undefined;
  part("try-stale").hidden = true;
  part("try-table").hidden = false;
  replayed = table.use(draft);
  results.start(draft, [players, ...counts.filter((count) => count !== players)]);
}

function failed() {
  part("try-stale").hidden = !workshop.passed;
  results.stop("The games wait until the mistakes are mended");
}

workshop.addEventListener("passed", passed);
workshop.addEventListener("edited", () => results.stop("Reading your change…"));
workshop.addEventListener("failed", failed);
// The felt loads its styles first, so the first check may have been answered by now.
passed();
if (workshop.problems.length) failed();
