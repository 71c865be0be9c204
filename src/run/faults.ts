import type { FaultHint } from '../format/hints.js';
import { Problems, refuse } from '../format/problems.js';
import type { Span } from '../format/source.js';
import { Dice, keyFor } from '../engines/dice.js';
import { interpret } from '../engines/trace/interpret.js';
import type { Cohort, CompiledScenario } from '../model/compiled-scenario.js';
import { check } from '../language/check/scenario.js';
import { describeParams } from '../model/params.js';
import type { Fault } from '../engines/engine.js';
import { formatShare } from '../stats/figures.js';

/** The calls that are open when a character meets a fault, outermost first. */
function openCalls(cohort: Cohort, seed: string, character: number): Span[] {
  const open: (Span | number)[] = [];
  interpret(cohort.model('ledger'), new Dice(keyFor(seed, cohort.name), character), (statement) => {
    if (statement.op !== 'note') return;
    const { note } = statement;
    if (note.kind === 'call') open.push(note.span);
    else if (note.kind === 'return') open.pop();
    else if (note.kind === 'acts') open.push(note.label);
    else if (note.kind === 'done' && open.includes(note.label)) open.length = open.lastIndexOf(note.label);
    else if (note.kind === 'phase') open.length = 0;
  });
  return open.filter((each) => typeof each !== 'number');
}

/** The user's innermost call on the way to a fault in a bundled book; or, if the book's own hook met it, their `use`. */
function ownLine(
  { scenario }: CompiledScenario,
  cohort: Cohort,
  fault: Span,
  met: FaultHint['met'],
): Span | undefined {
  const own = scenario.books.filter(({ bundled }) => !bundled);
  const isBundled = (span: Span): boolean =>
    scenario.books.some(({ bundled, source }) => bundled && source === span.source);
  if (!isBundled(fault)) return undefined;
  // A model with notes is larger than one for sampling, and may be refused.
  const calls =
    'character' in met &&
    new Problems().attempt(() => openCalls(cohort, met.seed ?? scenario.seed, met.character));
  const uses = own.flatMap((book) => book.uses);
  return (
    (calls || []).findLast((span) => !isBundled(span)) ??
    (uses.find(({ book }) => book.source === fault.source) ?? uses[0])?.span
  );
}

function refuseAt(compiled: CompiledScenario, site: number, cohort: string, met: FaultHint['met']): never {
  const { scenario, params, cohorts, sites } = compiled;
  const written = new Map(
    describeParams(check(scenario, [], new Problems())).map(({ name, value }) => [name, value]),
  );
  const found = cohorts.find(({ name }) => name === cohort)!;
  refuse(sites[site].message, sites[site].span, {
    kind: 'fault',
    file: scenario.books.at(-1)!.source.name,
    cohort,
    unit: found.members ? 'party' : 'character',
    set: params
      .filter(({ name, value }) => written.get(name) !== value)
      .map(({ name, value }) => `${name}=${value}`),
    from: ownLine(compiled, found, sites[site].span, met),
    met,
  });
}

export function refuseFault(
  compiled: CompiledScenario,
  cohort: string,
  seed: string,
  { character, site }: Fault,
): never {
  refuseAt(compiled, site, cohort, { character, seed: seed === compiled.scenario.seed ? undefined : seed });
}

export function refusePossibleFault(
  compiled: CompiledScenario,
  cohort: string,
  site: number,
  chance: number,
): never {
  refuseAt(compiled, site, cohort, { chance: formatShare(chance) });
}
