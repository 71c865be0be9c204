// What happens in one tick of a phase: its exposures, and casting.
import type { Action, Exposure, Pattern, Phase, Term } from '../language/program.js';
import { anyOf, arithmetic, compare, number, ONE, ZERO } from './expressions.js';
import { lowerDeed } from './lower-calls.js';
import { firstOf } from './lower-steps.js';
import { lowerTerm } from './lower-terms.js';
import { outermostFrame, type Lowering } from './lowering.js';
import type { Expression } from './model.js';

function isTaken(lowering: Lowering, action: Action): Expression {
  const flag = (term: Term | undefined): Expression =>
    term ? lowerTerm(lowering, term, outermostFrame()) : ONE;
  return lowering.writer.shortCircuit('and', flag(action.if), () => flag(action.chance));
}

function repeated(lowering: Lowering, times: Term | undefined, body: () => void): void {
  if (times) lowering.loops.repeat(lowerTerm(lowering, times, outermostFrame()), times.span, body);
  else body();
}

export function isTimed({ every, at }: Exposure): boolean {
  return every !== undefined || at.length > 0;
}

/** `elapsed` is the tick of the phase, from 1. */
export function lowerExposures(lowering: Lowering, phase: Phase, elapsed: Expression): void {
  const { writer } = lowering;
  for (const exposure of phase.exposures) {
    const { every, at, times } = exposure;
    writer.grow(1 + at.length, phase.span);
    const ticks = at.map((tick) => compare(elapsed, '==', number(tick)));
    if (every) ticks.push(every === 1 ? ONE : compare(arithmetic('mod', elapsed, number(every)), '==', ZERO));
    writer.branch(isTimed(exposure) ? anyOf(ticks) : ONE, () =>
      repeated(lowering, times, () =>
        writer.branch(isTaken(lowering, exposure), () => lowerDeed(lowering, exposure.do)),
      ),
    );
  }
}

export function lowerCasting(lowering: Lowering, { times, priority }: Pattern): void {
  const cases = priority.map((action) => ({
    condition: () => isTaken(lowering, action),
    body: () => lowerDeed(lowering, action.do),
  }));
  repeated(lowering, times, () => firstOf(lowering.writer, cases));
}
