// A call is written out where it stands, with the body that this cohort has for the rule.
import { refuse } from '../format/problems.js';
import type { Body, Local, Step, Term, TermOf } from '../language/program.js';
import { textAt } from '../language/syntax.js';
import { read, ZERO } from './expressions.js';
import { lowerPool } from './lower-pools.js';
import { lowerSteps } from './lower-steps.js';
import { lowerTerm } from './lower-terms.js';
import { outermostFrame, rangeOf, shownAs, type Binding, type Frame, type Lowering } from './lowering.js';
import type { Expression, Note } from './model.js';

export function bind(lowering: Lowering, local: Local, term: Term, frame: Frame): Binding {
  if (local.type === 'dice') return { is: 'dice', term, frame };
  if (local.type === 'pool') return { is: 'pool', pool: lowerPool(lowering, local, term, frame) };
  const value = lowerTerm(lowering, term, frame);
  if (local.assigned)
    return { is: 'cell', cell: lowering.writer.variable(local.name, value, rangeOf(local.type)) };
  return { is: 'value', value: lowering.writer.hold(value, local.name) };
}

function hasReturn(steps: Step[]): boolean {
  return steps.some((step) => {
    if (step.is === 'if' && hasReturn(step.otherwise)) return true;
    if ('arms' in step) return step.arms.some(({ body }) => hasReturn(body));
    return 'body' in step ? hasReturn(step.body) : step.is === 'return';
  });
}

function lowerBody(
  lowering: Lowering,
  { steps, assumed }: Body,
  frame: Frame,
  givesValue: boolean,
): Expression {
  const { writer } = lowering;
  const last = steps.at(-1);
  const mark = lowering.mode === 'influence' ? assumed : undefined;
  if (!mark && last?.is === 'return' && last.value && !hasReturn(steps.slice(0, -1))) {
    // Its value can stay an expression, which the caller's conditions then narrow.
    lowerSteps(lowering, steps.slice(0, -1), frame);
    return writer.hasLeft ? ZERO : lowerTerm(lowering, last.value, frame);
  }
  const result = givesValue ? writer.cell('a result', 'local') : undefined;
  const { locals, body, caller } = frame;
  writer.block((exit) => lowerSteps(lowering, steps, { locals, body, caller, exit, result }), mark);
  return result === undefined ? ZERO : writer.settled(result);
}

/** A hook, or the `do` of an exposure or a casting. */
export function lowerDeed(lowering: Lowering, body: Body): void {
  lowerBody(lowering, body, outermostFrame(), false);
}

function noteCall(
  { writer }: Lowering,
  { rule, original }: TermOf<'call'>,
  frame: Frame,
  terms: Map<Local, Term>,
): void {
  if (!writer.takesNotes) return;
  const values: Expression[] = [];
  const args = rule.args.map(({ local }): (Note & { kind: 'call' })['args'][number] => {
    const binding = frame.locals.get(local);
    const argument = { name: local.name, shown: shownAs(local.type) };
    if (binding?.is === 'value') values.push(binding.value);
    else if (binding?.is === 'cell') values.push(read(binding.cell));
    else return { ...argument, text: textAt(terms.get(local)!.span) };
    return argument;
  });
  writer.note(() => ({ kind: 'call', rule: original ? 'original' : rule.name, args }), ...values);
}

export function bodyCalled(lowering: Lowering, { rule, original }: TermOf<'call'>, caller: Frame): Body {
  const bodies = lowering.bodiesOf(rule);
  return bodies[(original ? bodies.indexOf(caller.body!) : bodies.length) - 1];
}

/** Works out the arguments. Gives the rule's frame, and the term that each argument came from. */
export function enter(lowering: Lowering, call: TermOf<'call'>, caller: Frame): [Frame, Map<Local, Term>] {
  const { rule, span } = call;
  const body = bodyCalled(lowering, call, caller);
  for (let outer: Frame | undefined = caller; outer; outer = outer.caller) {
    if (outer.body !== body) continue;
    const hint = 'To call the rule that is being replaced, write `original(...)`.';
    refuse(`\`${rule.name}\` calls itself, directly or through other rules.`, span, hint);
  }
  const frame: Frame = { locals: new Map(), body, caller };
  const terms = new Map(call.given.map(({ local, value }) => [local, value]));
  for (const [local, term] of terms) frame.locals.set(local, bind(lowering, local, term, caller));
  for (const { local, default: term } of rule.args) {
    if (terms.has(local) || !term) continue;
    terms.set(local, term);
    frame.locals.set(local, bind(lowering, local, term, frame));
  }
  return [frame, terms];
}

export function lowerCall(lowering: Lowering, call: TermOf<'call'>, caller: Frame): Expression {
  const { writer } = lowering;
  const { rule, original } = call;
  const [frame, terms] = enter(lowering, call, caller);
  if (!original && !lowering.onlyReads) for (const count of lowering.atCall.get(rule) ?? []) count();

  const givesValue = rule.returns !== 'nothing';
  noteCall(lowering, call, frame, terms);
  const value = lowerBody(lowering, frame.body!, frame, givesValue);
  if (!writer.takesNotes || writer.hasLeft) return value;
  const result = writer.hold(value);
  if (givesValue) writer.note(() => ({ kind: 'return', shown: shownAs(rule.returns) }), result);
  else writer.note(() => ({ kind: 'return' }));
  return result;
}
