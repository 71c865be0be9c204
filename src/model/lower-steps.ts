import type { Step } from '../language/program.js';
import { number, ONE, read } from './expressions.js';
import { bind } from './lower-calls.js';
import { lowerPick } from './lower-chance.js';
import { lowerOffset, readState, writeState } from './lower-state.js';
import { lowerArms, lowerTerm } from './lower-terms.js';
import type { Frame, Lowering } from './lowering.js';
import { FATE, OVER, type Expression } from './model.js';
import type { Writer } from './writer.js';

export function lowerSteps(lowering: Lowering, steps: Step[], frame: Frame): void {
  for (const step of steps) {
    if (lowering.writer.hasLeft) return;
    lowering.writer.step(step.span, () => lowerStep(lowering, step, frame));
  }
}

/** Does the first case whose condition holds. They stand side by side, so that a long chain is not a deep one. */
export function firstOf(writer: Writer, cases: { condition: () => Expression; body: () => void }[]): void {
  writer.block((label) => {
    for (const { condition, body } of cases) {
      if (writer.hasLeft) return;
      writer.branch(condition(), () => {
        body();
        if (!writer.hasLeft) writer.emit({ op: 'leave', label });
      });
    }
  });
}

function lowerAssignment(
  lowering: Lowering,
  { target, op, value, span }: Step & { is: 'assign' },
  frame: Frame,
): void {
  const { writer } = lowering;
  const updated = (current: () => Expression): Expression => {
    if (!op) return lowerTerm(lowering, value, frame);
    const [left, right] = writer.inOrder([current, () => lowerTerm(lowering, value, frame)]);
    return writer.checked(op, left, right, span);
  };
  if (target.is === 'state') {
    lowering.cause('change state', span, frame);
    const { state, indexes } = target;
    const offset = lowerOffset(lowering, state.per, indexes, frame);
    return writeState(
      lowering,
      state,
      offset,
      updated(() => readState(lowering, state, offset)),
      span,
    );
  }
  const binding = frame.locals.get(target.local);
  if (binding?.is !== 'cell') throw new Error(`The local ${target.local.name} cannot be changed.`);
  writer.set(
    binding.cell,
    updated(() => read(binding.cell)),
  );
}

function lowerLoop(lowering: Lowering, step: Step & { is: 'repeat' | 'while' | 'for' }, frame: Frame): void {
  const { writer, loops } = lowering;
  writer.block((loop) => {
    const body = (): void => lowerSteps(lowering, step.body, { ...frame, loop });
    if (step.is !== 'for') {
      const head = (): Expression => lowerTerm(lowering, step.head, frame);
      return step.is === 'while' ? loops.while(head, step.span, body) : loops.repeat(head(), step.span, body);
    }
    const low = writer.hold(lowerTerm(lowering, step.low, frame));
    loops.count(low, lowerTerm(lowering, step.high, frame), step.span, (value) => {
      frame.locals.set(step.local, { is: 'value', value });
      writer.branch(step.condition ? lowerTerm(lowering, step.condition, frame) : ONE, body);
    });
  });
}

function lowerStep(lowering: Lowering, step: Step, frame: Frame): void {
  const { writer } = lowering;
  const doing = (steps: Step[]) => (): void => lowerSteps(lowering, steps, frame);
  switch (step.is) {
    case 'let':
      return void frame.locals.set(step.local, bind(lowering, step.local, step.value, frame));
    case 'assign':
      return lowerAssignment(lowering, step, frame);
    case 'if': {
      const cases = step.arms.map((arm) => ({
        condition: () => lowerTerm(lowering, arm.condition, frame),
        body: doing(arm.body),
      }));
      if (cases.length === 1)
        return writer.branch(cases[0].condition(), cases[0].body, doing(step.otherwise));
      return firstOf(writer, [...cases, { condition: () => ONE, body: doing(step.otherwise) }]);
    }
    case 'match': {
      const arms = lowerArms(lowering, step, frame);
      return firstOf(
        writer,
        arms.map((arm) => ({ condition: () => arm.condition, body: () => doing(arm.enter())() })),
      );
    }
    case 'repeat':
    case 'while':
    case 'for':
      return lowerLoop(lowering, step, frame);
    case 'pick':
      return lowerPick(lowering, step, frame, doing(step.body));
    case 'break':
      return writer.emit({ op: 'leave', label: frame.loop! });
    case 'return':
      if (step.value) writer.set(frame.result!, lowerTerm(lowering, step.value, frame));
      return writer.emit({ op: 'leave', label: frame.exit! });
    case 'end':
      lowering.cause('end the run', step.span, frame);
      writer.set(FATE, number(step.fate + 1));
      writer.set(OVER, ONE);
      return writer.emit({ op: 'end' });
    case 'do':
      // The result is not wanted, but a fault in working it out still counts.
      return void writer.hold(lowerTerm(lowering, step.value, frame));
  }
}
