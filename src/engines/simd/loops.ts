// Loops as kernels want them: tested at the bottom, with counters that are the same in every lane.
import { compare, forever, known, not, number, ONE, plus, read, ZERO } from '../../model/builders.js';
import { ANY, type Cell, type Expression, type Range, type Statement } from '../../model/model.js';
import { jumpsAway, mapBodies } from '../../model/walk.js';
import { END } from '../layout.js';
import { Costs } from './analysis/costs.js';
import { exitsOf } from './analysis/exits.js';

type Of<Op> = Extract<Statement, { op: Op }>;

/** What is preparing the code around a loop. */
export interface LoopSite {
  cells: Cell[];
  /** The cells of the dice so far. */
  rolled: Set<number>;
  cell(role: Cell['role']): number;
  /** Gives a prepared copy. */
  list(statements: Statement[]): Statement[];
  /** Adds to `out` what must run first. */
  expression(whole: Expression, out: Statement[]): Expression;
}

/** A round lighter than this costs less than going round does. */
const UNROLLED = { rounds: 12, cost: 60 };
const SMALL_DIE = 6;
/** The most that is written twice, so that a loop's first test can be made outside it. */
const MOST_PEELED = 60;
/** A lighter action is not worth moving out of its loop. */
const LIGHTEST_SUNK = 20;

export const set = (cell: number, value: Expression): Statement => ({ op: 'set', cell, value });

export function when(condition: Expression, yes: Statement[], no: Statement[] = []): Statement {
  return { op: 'if', condition, yes, no };
}

const step = (cell: number): Statement => set(cell, plus(read(cell), ONE));

/** Takes the rest of a round out of the `else` of a jump. */
function unnested(body: Statement[]): Statement[] {
  const last = body.at(-1);
  if (last?.op !== 'if') return body;
  const { condition, yes, no } = last;
  if (jumpsAway(yes)) return [...body.slice(0, -1), when(condition, yes), ...unnested(no)];
  return jumpsAway(no) ? [...body.slice(0, -1), when(not(condition), no), ...unnested(yes)] : body;
}

export function counted({ count, body }: Of<'repeat'>, site: LoopSite): Statement[] {
  const fixed = known(count);
  const [fewest, most]: Range =
    fixed !== undefined ? [fixed, fixed] : count.op === 'cell' ? site.cells[count.cell].range : ANY;
  const rounds = fixed === undefined ? read(site.cell('local')) : count;
  const held = rounds.op === 'cell' ? [set(rounds.cell, count)] : [];
  const ifWithin = (round: Expression, statements: Statement[]): Statement =>
    when(compare(rounds, '>', round), statements);
  const after = (round: number, statements: Statement[]): Statement[] =>
    round < fewest ? statements : [ifWithin(number(round), statements)];
  const flat = unnested(body);

  // Once it is unrolled, a row's index is mostly a constant.
  const costs = new Costs(
    () => undefined,
    () => true,
  );
  if (most <= UNROLLED.rounds && costs.sum(flat) <= UNROLLED.cost) {
    let rest: Statement[] = [];
    for (let round = most - 1; round >= 0; round--) rest = after(round, [...site.list(flat), ...rest]);
    return [...held, ...rest];
  }
  const round = site.cell('local');
  const loopOf = (limit: Expression, statements: Statement[]): Statement[] => [
    set(round, ZERO),
    forever([...statements, step(round)], compare(limit, '>', read(round))),
  ];
  // One of four small dice shows nearly the top face. So all go round that often, and the test joins the body's own.
  const isSmallDie = count.op === 'cell' && site.rolled.has(count.cell) && most <= SMALL_DIE;
  if (
    isSmallDie &&
    body.length === 1 &&
    body[0].op === 'if' &&
    exitsOf(body[0]).every((label) => label === END)
  )
    return [...held, ...loopOf(number(most), [ifWithin(read(round), site.list(body))])];
  return [...held, ...after(0, loopOf(rounds, site.list(flat)))];
}

/**
 * A loop that counts its rounds in a cell. `label` is that of a block which ends where it does. Most lanes leave that
 * at the loop's first test, so the test is made before the block: this is loop rotation.
 */
export function rotated({ body, limit, overrun }: Of<'loop'>, label: number, site: LoopSite): Statement[] {
  const flat = unnested(body);
  const round = site.cell('local');
  const givesUp = jumpsAway(overrun) ? overrun : [...overrun, { op: 'leave', label } as const];
  const guard = (): Statement[] => [
    step(round),
    when(compare(read(round), '==', number(limit)), site.list(givesUp)),
  ];
  const block = (statements: Statement[]): Statement => ({
    op: 'block',
    label,
    body: [set(round, ZERO), forever(statements)],
  });

  const index = flat.findIndex((statement) => exitsOf(statement).includes(label));
  const [head, test] = [flat.slice(0, index), flat[index]];
  const isTest =
    test?.op === 'if' && test.no.length === 0 && test.yes[0]?.op === 'leave' && test.yes[0].label === label;
  if (!isTest || new Costs(() => undefined).sum(head) > MOST_PEELED)
    return [block([...site.list(flat), ...guard()])];
  const out = site.list(head);
  const goesOn = site.expression(not(test.condition), out);
  return [
    ...out,
    when(goesOn, [block([...site.list(flat.slice(index + 1)), ...guard(), ...site.list([...head, test])])]),
  ];
}

/**
 * A search that acts on what it finds and then leaves. The action moves to after the block, so that it runs once for
 * all the lanes of a vector, in whichever rounds they came to it. Gives statements that have still to be prepared.
 */
export function sunk(block: Of<'block'>, site: LoopSite): Statement[] | undefined {
  const { label } = block;
  const costs = new Costs(() => undefined);
  const actions: Statement[] = [];
  let found: number | undefined;
  const search = (statements: Statement[], isInLoop: boolean): Statement[] => {
    const [action, last] = [statements.slice(0, -1), statements.at(-1)];
    const isAction =
      isInLoop &&
      last?.op === 'leave' &&
      last.label === label &&
      costs.sum(action) > LIGHTEST_SUNK &&
      action.every((statement) => exitsOf(statement).every((exit) => exit === END));
    if (!isAction)
      return statements.map((statement) =>
        exitsOf(statement).includes(label)
          ? mapBodies(statement, (body) =>
              search(body, isInLoop || statement.op === 'repeat' || statement.op === 'loop'),
            )
          : statement,
      );
    found ??= site.cell('local');
    const which = number(actions.length + 1);
    actions.push(when(compare(read(found), '==', which), action));
    return [set(found, which), last];
  };
  const body = search(block.body, false);
  return found === undefined ? undefined : [set(found, ZERO), { ...block, body }, ...actions];
}
