import type { TypedStatement } from '../../language/program.js';
import { textAt } from '../../language/syntax.js';
import { ONE, read } from '../builders.js';
import { bind } from './calls.js';
import { ownerFrame } from './attributes.js';
import { lowerEnd } from './endings.js';
import { lowerFor, lowerPick } from './iteration.js';
import { lowerOffset, readState, stateValue, writeState } from './state.js';
import { lowerArms, lowerExpression } from './expressions.js';
import type { Frame } from './frame.js';
import { markChoice, markStatement } from './marks.js';
import type { Lowering } from './lowering.js';
import type { Expression } from '../model.js';
import type { Writer } from './writer.js';
import { afterStateChange } from './conditions/lapses.js';

export type LoopStatement = TypedStatement & { is: 'repeat' | 'while' | 'for' | 'pick' };

export function lowerStatements(lowering: Lowering, statements: TypedStatement[], frame: Frame): void {
  const { writer } = lowering;
  for (let at = 0; at < statements.length && !writer.hasLeft; at++) {
    markStatement(lowering, statements[at].span, frame);
    writer.enter(statements[at].span);
    lowerStatement(lowering, statements[at], frame);
    writer.exit();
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
  { target, op, value, span }: TypedStatement & { is: 'assign' },
  frame: Frame,
): void {
  const { writer } = lowering;
  const updated = (current: () => Expression): Expression => {
    if (!op) return lowerExpression(lowering, value, frame);
    const [left, right] = writer.inOrder([current, () => lowerExpression(lowering, value, frame)]);
    return writer.checked(op, left, right, span);
  };
  if (target.is === 'state') {
    lowering.restrictions.cause('change state', span, frame);
    const { state, indexes, of } = target;
    const owner = ownerFrame(lowering, target, frame);
    const place = stateValue(state, lowerOffset(lowering, state.per, indexes, frame), owner, target.span);
    const result = updated(() => readState(lowering, place));
    const isOpen = of && place.owner ? lowering.storage.isActive(place.owner) : ONE;
    return writer.branch(isOpen, () => {
      writeState(lowering, place, result, span);
      afterStateChange(lowering, state, place.owner, frame);
    });
  }
  const binding = frame.locals.get(target.local);
  if (binding?.is !== 'cell') throw new Error(`The local ${target.local.name} cannot be changed.`);
  writer.set(
    binding.cell,
    updated(() => read(binding.cell)),
  );
}

function lowerLoop(lowering: Lowering, statement: LoopStatement, frame: Frame): void {
  const { writer, loops, strategy } = lowering;
  writer.block((loop) => {
    const body = (within: Frame): void => lowerStatements(lowering, statement.body, { ...within, loop });
    if (strategy.loop?.(lowering, statement, frame, body)) return;
    if ('over' in statement) return lowerFor(lowering, statement, frame, body);
    const head = (): Expression => lowerExpression(lowering, statement.head, frame);
    if (statement.is === 'while') loops.while(head, statement.span, () => body(frame));
    else loops.repeat(head(), statement.span, () => body(frame));
  });
}

function lowerStatement(lowering: Lowering, statement: TypedStatement, frame: Frame): void {
  const { writer } = lowering;
  const doing = (statements: TypedStatement[]) => (): void => lowerStatements(lowering, statements, frame);
  switch (statement.is) {
    case 'let':
      return void frame.locals.set(statement.local, bind(lowering, statement.local, statement.value, frame));
    case 'assign':
      return lowerAssignment(lowering, statement, frame);
    case 'if': {
      const { arms, otherwise } = statement;
      const take = markChoice(lowering, statement.span, () => [
        ...arms.map(({ condition: { span } }) => ({ span, text: `if ${textAt(span)}` })),
        ...otherwise.slice(0, 1).map(({ span }) => ({ span, text: `else ${textAt(span)}` })),
      ]);
      const taking = (index: number, body: TypedStatement[]) => (): void => {
        take(index);
        doing(body)();
      };
      const cases = arms.map((arm, index) => ({
        condition: () => lowerExpression(lowering, arm.condition, frame),
        body: taking(index, arm.body),
      }));
      const rest = taking(arms.length, otherwise);
      if (cases.length === 1) return writer.branch(cases[0].condition(), cases[0].body, rest);
      return firstOf(writer, [...cases, { condition: () => ONE, body: rest }]);
    }
    case 'match': {
      const arms = lowerArms(lowering, statement, frame);
      return firstOf(
        writer,
        arms.map((arm) => ({ condition: () => arm.condition, body: () => doing(arm.enter())() })),
      );
    }
    case 'repeat':
    case 'while':
    case 'for':
      return lowerLoop(lowering, statement, frame);
    case 'pick':
      return lowerPick(lowering, statement, frame, (within) =>
        lowerStatements(lowering, statement.body, within),
      );
    case 'break':
      return writer.emit({ op: 'leave', label: frame.loop! });
    case 'return':
      if (statement.value) writer.set(frame.result!, lowerExpression(lowering, statement.value, frame));
      return writer.emit({ op: 'leave', label: frame.exit! });
    case 'end':
      return lowerEnd(lowering, statement, frame);
    case 'do':
      // The result is not wanted, but a fault in working it out still counts.
      return void writer.hold(lowerExpression(lowering, statement.value, frame));
  }
}
