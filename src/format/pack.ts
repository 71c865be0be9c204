// A scenario as plain data, to be read again where there are no files: in a report's page.
import type { Scenario } from './document.js';
import { refuse } from './problems.js';
import { bookNameOf, readScenario } from './scenario.js';

/** In load order, the scenario last. It holds no folder names. */
export type PackedScenario = { name: string; text: string; bundled: boolean }[];

export function packScenario(scenario: Scenario): PackedScenario {
  return scenario.books.map(({ name = scenario.name, source, bundled }) => ({
    name: `${name}.yaml`,
    text: source.text,
    bundled,
  }));
}

export function unpackScenario(packed: PackedScenario): Scenario {
  const files = packed.map(({ name, text, bundled }) => ({ source: { name, text }, bundled }));
  const books = new Map(files.slice(0, -1).map((file) => [bookNameOf(file.source.name), file]));
  return readScenario(
    files[files.length - 1].source,
    ({ text, span }) => books.get(bookNameOf(text)) ?? refuse('This rulebook was not packed.', span),
  );
}
