// A character's first values: the cohort's entries in the order written, and each start value before it is read.
import { refuse, type Problems } from '../format/problems.js';
import { constantOf } from '../language/constants.js';
import type { Entry, State, Term } from '../language/program.js';
import { showValue } from '../language/types.js';
import { number, ZERO } from './expressions.js';
import { initialiseState, readState } from './lower-state.js';
import { lowerTerm } from './lower-terms.js';
import { outermostFrame, type Lowering } from './lowering.js';
import type { Statement } from './model.js';
import { cellsRead, cellsWritten } from './walk.js';

export interface FirstValue {
  state: State;
  offset: number;
  value: Term;
}

export function lowerFirstValue(lowering: Lowering, { state, offset, value }: FirstValue): void {
  const term = lowering.forbidding('A starting value', ['end the run'], value.span, () =>
    lowerTerm(lowering, value, outermostFrame()),
  );
  initialiseState(lowering, state, offset, term);
}

/** Keeps the cells of `always` formulas current, for whoever looks at a character's state. */
export function refreshFormulas(lowering: Lowering): void {
  for (const { state, offset, always } of lowering.cohort.entries) {
    if (always)
      lowering.writer.set(lowering.rowOf(state).cell + offset, readState(lowering, state, number(offset)));
  }
}

function warnIfClamped({ state, value }: Entry, problems: Problems): void {
  const { min, max } = state.bounds();
  const [given, low, high] = [value, min, max].map((term) => term && constantOf(term));
  if (given === undefined) return;
  const held = Math.min(Math.max(given, low ?? given), high ?? given);
  if (held !== given)
    problems.warn(
      `This is past a bound of \`${state.name}\`, and counts as ${showValue(state.type, held)}.`,
      value.span,
    );
}

/**
 * The order in which a cohort's state gets its first values. It is found once, on a scratch lowering,
 * so that every model of the cohort draws its dice in the same order.
 */
export function orderFirstValues(scratch: Lowering, problems: Problems): FirstValue[] {
  const { writer, program, cohort } = scratch;
  const cellOf = ({ state, offset }: FirstValue): number => scratch.rowOf(state).cell + offset;
  const starts = program.states.flatMap((state) =>
    state.starts.map((value, offset) => ({ state, offset, value })),
  );
  const waiting = new Map<number, FirstValue>(
    [...starts, ...cohort.entries].map((first) => [cellOf(first), first]),
  );
  for (const cell of scratch.formulas.keys()) waiting.delete(cell);
  const entries = new Set<FirstValue>(cohort.entries);
  const path = new Set<FirstValue>();
  const order: FirstValue[] = [];
  const written = (write: () => void): Statement[] => writer.capture(write).statements;

  const place = (first: FirstValue, entry: Entry | undefined): void => {
    const { state, offset, value } = first;
    const cell = cellOf(first);
    if (path.has(first)) refuse(`The first value of \`${state.name}\` depends on itself.`, value.span);
    path.add(first);
    const code = written(() => writer.hold(lowerTerm(scratch, value, outermostFrame())));
    const reads = cellsRead(code);
    // Bounds are no part of what the designer wrote here, so what they read is simply set first.
    const bounds = cellsRead(written(() => initialiseState(scratch, state, offset, ZERO)));
    for (const needed of new Set([...reads, ...cellsWritten(code), ...bounds])) {
      const other = waiting.get(needed);
      if (!other || (needed === cell && !reads.has(cell) && !bounds.has(cell))) continue;
      if (other === first && entries.has(first)) {
        // `con: con + 2` builds on the start value.
        writer.step(value.span, () => place({ state, offset, value: state.starts[offset] }, entry));
      } else if (entry && entries.has(other) && reads.has(needed)) {
        const name = writer.cells[needed].name;
        refuse(
          `This reads \`${name}\`, which the cohort only sets below.`,
          entry.value.span,
          `Move \`${name}\` above it.`,
        );
      } else writer.step(value.span, () => place(other, reads.has(needed) ? entry : undefined));
    }
    path.delete(first);
    waiting.delete(cell);
    order.push(first);
  };

  for (const entry of cohort.entries) {
    warnIfClamped(entry, problems);
    if (waiting.has(cellOf(entry))) place(entry, entry);
  }
  for (const first of waiting.values()) place(first, undefined);
  return order;
}
