// A call is inlined, with the body that its character has for the rule.
import { refuse } from '../../format/problems.js';
import { bodiesOf, type Sheet } from '../../language/cohort.js';
import { footprintOf, footprintOfCall, hasAny, onlyLooks, type Footprint } from '../../language/footprint.js';
import type { Body, ExpressionOf, Local, TypedExpression, TypedStatement } from '../../language/program.js';
import { NOBODY } from '../../language/conditions.js';
import { isKind } from '../../language/types.js';
import { textAt } from '../../language/syntax.js';
import { compare, number, read, ZERO } from '../builders.js';
import type { Expression, Note } from '../model.js';
import { ownerFrame } from './attributes.js';
import { runAs, split, splitForDice } from './characters.js';
import { lowerExpression } from './expressions.js';
import type { Binding, Frame } from './frame.js';
import { shownAs, type Lowering } from './lowering.js';
import { mark, markStatement } from './marks.js';
import { lowerPool } from './pools.js';
import type { Actor } from './roster.js';
import { lowerStatements } from './statements.js';
import { rangeOf } from './storage.js';

type Call = ExpressionOf<'call'>;

export function bind(lowering: Lowering, local: Local, expression: TypedExpression, frame: Frame): Binding {
  if (local.type === 'dice') return { is: 'dice', expression, frame };
  if (local.type === 'pool') return { is: 'pool', pool: lowerPool(lowering, local, expression, frame) };
  const value = lowerExpression(lowering, expression, frame);
  if (local.assigned)
    return { is: 'cell', cell: lowering.writer.variable(local.name, value, rangeOf(local.type)) };
  return { is: 'value', value: lowering.writer.hold(value, local.name) };
}

function hasReturn(statements: TypedStatement[]): boolean {
  return statements.some((statement) => {
    if (statement.is === 'if' && hasReturn(statement.otherwise)) return true;
    if ('arms' in statement) return statement.arms.some(({ body }) => hasReturn(body));
    return 'body' in statement ? hasReturn(statement.body) : statement.is === 'return';
  });
}

function lowerBody(
  lowering: Lowering,
  { statements, assumed, span }: Body,
  frame: Frame,
  givesValue: boolean,
): Expression {
  const { writer } = lowering;
  const last = statements.at(-1);
  if (assumed) lowering.credited.add(assumed);
  const source = lowering.strategy.marksSources ? assumed : undefined;
  if (span) mark(lowering, { is: 'body', span });
  if (!source && last?.is === 'return' && last.value && !hasReturn(statements.slice(0, -1))) {
    // Its value can stay an expression, which the caller's conditions then narrow.
    lowerStatements(lowering, statements.slice(0, -1), frame);
    if (writer.hasLeft) return ZERO;
    markStatement(lowering, last.span, frame);
    return lowerExpression(lowering, last.value, frame);
  }
  const result = givesValue ? writer.cell('a result', 'local') : undefined;
  writer.block((exit) => lowerStatements(lowering, statements, { ...frame, exit, result }), source);
  return result === undefined ? ZERO : writer.settled(result);
}

/** The frame for a body that `caller` leads to. */
export function frameFor(
  body: Body,
  name: string,
  actor: Actor | undefined,
  caller: Frame,
  span: Call['span'],
): Frame {
  for (let outer: Frame | undefined = caller; outer; outer = outer.caller) {
    if (outer.body !== body) continue;
    const hint = 'To call the rule that is being replaced, write `original(...)`.';
    refuse(`\`${name}\` calls itself, directly or through other rules.`, span, hint);
  }
  return { actor, locals: new Map(), body, caller, site: caller.site ?? span };
}

/** A hook, or the `do` of an exposure or a casting. */
export function lowerProcedure(lowering: Lowering, body: Body, frame: Frame): void {
  lowerBody(lowering, body, frame, false);
}

/** A `dice` argument is rolled as whoever gave it, wherever it is used. */
export function lowerDiceArgument(
  lowering: Lowering,
  { expression, frame }: Binding & { is: 'dice' },
  user: Frame,
): Expression {
  const { actor } = frame;
  const roll = (as: Actor | undefined): Expression =>
    lowerExpression(lowering, expression, { ...frame, actor: as });
  if (!actor || actor.exit === user.actor?.exit) return roll(actor);
  const footprint = footprintOf(lowering.cohort, lowering.sheetsOf(actor), expression, frame.body);
  return hasAny(footprint, 'writes', 'ends', 'ends others')
    ? runAs(lowering, actor, user, footprint, roll)
    : roll({ ...actor, exit: undefined });
}

function noteCall(
  { writer, restrictions }: Lowering,
  { rule, given, original, span }: ExpressionOf<'call'>,
  frame: Frame,
): void {
  const values: Expression[] = [];
  const args = rule.args.map(({ local, default: usual }): (Note & { kind: 'call' })['args'][number] => {
    const binding = frame.locals.get(local);
    const argument = { name: local.name, shown: shownAs(local.type) };
    if (binding?.is === 'value') values.push(binding.value);
    else if (binding?.is === 'cell') values.push(read(binding.cell));
    else
      return {
        ...argument,
        text: textAt((given.find((each) => each.local === local)?.value ?? usual!).span),
      };
    return argument;
  });
  const how = {
    givesNumber: rule.returns === 'number',
    isBundled: rule.bundled,
    onlyLooks: restrictions.onlyReads,
  };
  writer.note(
    () => ({ kind: 'call', span, rule: original ? 'original' : rule.name, args, ...how }),
    ...values,
  );
}

/** Writes a rule's code between the notes of its call and its return. */
function withNotes(lowering: Lowering, call: Call, frame: Frame, write: () => Expression): Expression {
  const { writer, strategy } = lowering;
  const { returns } = call.rule;
  const before = writer.notes;
  const { statements, value } = writer.capture(write);
  const isNoted = strategy.notesEveryCall || writer.notes > before;
  if (isNoted) noteCall(lowering, call, frame);
  writer.append(statements);
  // A ledger takes a difference for a margin only where it is held.
  if (writer.hasLeft || !(isNoted || value.op === '-')) return value;
  const result = writer.hold(value);
  if (!isNoted) return result;
  if (returns === 'nothing') writer.note(() => ({ kind: 'return' }));
  else writer.note(() => ({ kind: 'return', shown: shownAs(returns) }), result);
  return result;
}

/** Writes a rule's code, unless `compare --without` leaves the rule out. Then it gives 0, false or nobody. */
function unlessLeftOut(
  { writer, program }: Lowering,
  { rule }: Call,
  { locals }: Frame,
  write: () => Expression,
): Expression {
  const { without } = program.scenario;
  if (!without || ![without.rule, ...without.gates].includes(rule.name)) return write();
  const nothing = (): Expression => number(rule.returns === 'character' ? NOBODY : 0);
  if (without.member === undefined) return nothing();
  // A gate for the whole rule says nothing of one member.
  if (!isKind(rule.args[0]?.local.type)) return write();
  const first = locals.get(rule.args[0].local);
  const given = first?.is === 'cell' ? read(first.cell) : (first as Binding & { is: 'value' }).value;
  return writer.either(compare(given, '==', number(without.member)), nothing, write);
}

function bodyFor({ program }: Lowering, { rule, original }: Call, caller: Frame, sheet: Sheet): Body {
  const bodies = bodiesOf(rule, program, sheet);
  return bodies[(original ? bodies.indexOf(caller.body!) : bodies.length) - 1];
}

function bindGiven(lowering: Lowering, { given }: Call, caller: Frame): Frame['locals'] {
  return new Map(given.map(({ local, value }) => [local, bind(lowering, local, value, caller)]));
}

/** The rule's frame. Its defaults are worked out as the character who is called on. */
function enter(
  lowering: Lowering,
  call: Call,
  body: Body,
  actor: Actor | undefined,
  caller: Frame,
  given: Frame['locals'],
): Frame {
  const frame = frameFor(body, call.rule.name, actor, caller, call.span);
  given.forEach((binding, local) => frame.locals.set(local, binding));
  for (const { local, default: value } of call.rule.args)
    if (value && !given.has(local)) frame.locals.set(local, bind(lowering, local, value, frame));
  return frame;
}

/**
 * Works out the arguments of a rule that is one expression, and gives what `lower` makes of that expression.
 * Any other rule is simply run.
 */
export function throughRule(
  lowering: Lowering,
  call: Call,
  caller: Frame,
  lower: (value: TypedExpression, frame: Frame) => Expression,
): Expression {
  const { actor: anyone } = ownerFrame(lowering, call, caller);
  const given = bindGiven(lowering, call, caller);
  const bodyOf = (sheet: Sheet): Body => bodyFor(lowering, call, caller, sheet);
  return split(
    lowering,
    anyone,
    (sheet) => [bodyOf(sheet)],
    (actor, sheet) => {
      const body = bodyOf(sheet);
      const [first] = body.statements;
      const frame = enter(lowering, call, body, actor, caller, given);
      return unlessLeftOut(lowering, call, frame, () => {
        if (first?.is !== 'return' || !first.value) return lowerBody(lowering, body, frame, true);
        if (body.span) mark(lowering, { is: 'body', span: body.span });
        return lowering.credit(lower(first.value, frame), body.assumed);
      });
    },
  );
}

function invoke(
  lowering: Lowering,
  call: Call,
  anyone: Actor | undefined,
  caller: Frame,
  given: Frame['locals'],
): Expression {
  const { writer, restrictions, observers } = lowering;
  const { rule, original } = call;
  const givesValue = rule.returns !== 'nothing';
  const bodyOf = (sheet: Sheet): Body => bodyFor(lowering, call, caller, sheet);
  return split(
    lowering,
    anyone,
    (sheet) => [bodyOf(sheet)],
    (actor, sheet) => {
      const frame = enter(lowering, call, bodyOf(sheet), actor, caller, given);
      if (!original && !restrictions.onlyReads)
        for (const count of observers.atCall.get(rule) ?? []) count(actor);
      if (!actor || actor.blocks.some(({ role }) => role.side === 'party'))
        lowering.calledByParty.set(rule, restrictions.onlyReads || !!lowering.calledByParty.get(rule));
      const asWritten = (): Expression =>
        unlessLeftOut(lowering, call, frame, () => lowerBody(lowering, frame.body!, frame, givesValue));
      const write = (): Expression => lowering.strategy.aroundCall?.(call, frame, asWritten) ?? asWritten();
      return writer.takesNotes ? withNotes(lowering, call, frame, write) : write();
    },
  );
}

/** Whether rolling any of these dice can end somebody. They may have been handed on from call to call. */
function canDiceEnd(lowering: Lowering, locals: Frame['locals'], seen = new Set<Binding>()): boolean {
  return [...locals.values()].some((binding) => {
    if (binding.is !== 'dice' || seen.has(binding)) return false;
    const { expression, frame } = binding;
    const footprint = footprintOf(lowering.cohort, lowering.sheetsOf(frame.actor), expression, frame.body);
    return hasAny(footprint, 'ends', 'ends others') || canDiceEnd(lowering, frame.locals, seen.add(binding));
  });
}

export function lowerCall(lowering: Lowering, call: Call, caller: Frame): Expression {
  const { cohort } = lowering;
  const { actor: target } = ownerFrame(lowering, call, caller);
  const given = bindGiven(lowering, call, caller);
  const run = (actor: Actor | undefined): Expression => invoke(lowering, call, actor, caller, given);
  if (!call.of || !target) return run(target);
  return split(
    lowering,
    target,
    (sheet) => [onlyLooks(cohort, sheet, call)],
    (actor, sheet) => {
      const own = (): Footprint => footprintOfCall(cohort, lowering.sheetsOf(actor), call);
      // A rule that only looks sees the ended as they last were.
      if (onlyLooks(cohort, sheet, call)) return splitForDice(lowering, actor, own, run);
      const footprint = own();
      const traits = canDiceEnd(lowering, given)
        ? new Set(footprint.traits).add('ends others')
        : footprint.traits;
      return runAs(lowering, actor, caller, { ...footprint, traits }, run);
    },
  );
}
