// What a name stands for in an expression.
import { didYouMean, refuse } from '../../format/problems.js';
import type { Span } from '../../format/source.js';
import { checkCall, isBuiltIn } from './calls.js';
import { checkAttribute, checkCharacterWord, splitOwner } from './characters.js';
import { checkAs } from './expressions.js';
import type { Declaration } from './names.js';
import type { Domain, Kind, TypedExpression, Type } from '../program.js';
import type { Scope } from './scope.js';
import type { Name, ExpressionNode } from '../syntax.js';
import { constant, isKind, showDomain } from '../types.js';
import { conditionMember, flagFor } from './condition-calls.js';
import { foeKind } from './foes.js';

export function checkIndexes(
  scope: Scope,
  name: Name,
  per: Domain[],
  indexes: ExpressionNode[] = [],
): TypedExpression[] {
  if (indexes.length !== per.length) {
    const typed = name.path.join('.');
    const [column] = scope.names.columnsCalled(scope.book, name);
    const hint = column && `For the column, write \`${column.short}[...]\`.`;
    if (per.length === 0)
      refuse(`\`${typed}\` is a single value, so it takes no \`[...]\`.`, name.span, hint);
    const shape = per.map(showDomain).join(', ');
    refuse(
      `\`${typed}\` has a value for each of \`${shape}\`.`,
      name.span,
      `Say which, as in \`${typed}[...]\`.`,
    );
  }
  return indexes.map((index, position) => checkAs(scope, index, per[position].type));
}

export function refuseInParam(scope: Scope, name: Name): void {
  if (!scope.frame.inParam) return;
  const message = `A param can use dice and other params, but not \`${name.path.join('.')}\`.`;
  refuse(message, name.span, 'For something that depends on the character, write a rule.');
}

export function checkDeclared(
  scope: Scope,
  found: Declaration,
  name: Name,
  indexes: ExpressionNode[] | undefined,
  span: Span,
): TypedExpression {
  found.used = true;
  if (found.is === 'param') {
    const param = found.get();
    return {
      is: 'param',
      type: param.type,
      param,
      indexes: checkIndexes(scope, name, param.per, indexes),
      span,
    };
  }
  refuseInParam(scope, name);
  if (found.is === 'state') {
    const state = found.get();
    return {
      is: 'state',
      type: state.type,
      state,
      indexes: checkIndexes(scope, name, state.per, indexes),
      span,
    };
  }
  if (found.is === 'condition') return flagFor(scope, found.condition, span);
  if (found.is === 'fate') return { is: 'fate', type: 'flag', fate: found.fate, span };
  return checkCall(scope, { is: 'call', name, args: [], span });
}

function unknown(scope: Scope, name: Name, expected: Type | undefined): never {
  const typed = name.path.join('.');
  if (/^(yes|no|on|off|true|false)$/i.test(typed)) {
    const flag = /^(yes|on|true)$/i.test(typed);
    refuse(`A flag is \`true\` or \`false\`, not \`${typed}\`.`, name.span, `Write \`${flag}\`.`);
  }
  if (typed === 'continue')
    refuse('There is no `continue`.', name.span, 'Put the rest of the loop inside an `if`.');
  if (isKind(expected)) {
    const hint =
      didYouMean(typed, expected.members) ?? `Its members are ${expected.members.slice(0, 12).join(', ')}.`;
    refuse(`\`${typed}\` is not a member of \`${expected.name}\`.`, name.span, hint);
  }
  if (scope.names.findKind(scope.book, name)?.table) {
    refuse(`\`${typed}\` is a table, not a value.`, name.span, `To roll on it, write \`roll(${typed})\`.`);
  }
  if (scope.names.findKind(scope.book, name)?.deck)
    refuse(`\`${typed}\` is a deck, not a value.`, name.span, `To take a card, write \`draw(${typed})\`.`);
  const members = scope.names.visibleKinds(scope.book).flatMap(({ kind }) => kind.members);
  const known = [
    ...scope.localNames(),
    ...scope.names.visible(scope.book),
    ...members,
    ...[...scope.checker.roles.keys()].map((role) => [role, ...name.path.slice(1)].join('.')),
    'time',
  ];
  const hint = isBuiltIn(typed) ? `Give it its arguments: \`${typed}(...)\`.` : didYouMean(typed, known);
  refuse(`Nothing is called \`${typed}\`.`, name.span, hint);
}

/** What is built in for parties comes last, so that it takes no name from anything else. */
function checkUndeclared(
  scope: Scope,
  name: Name,
  indexes: ExpressionNode[] | undefined,
  span: Span,
): TypedExpression | undefined {
  const owned = splitOwner(scope, name);
  if (owned) return checkAttribute(scope, owned.owner, owned.rest, indexes, span);
  const word = checkCharacterWord(scope, name);
  if (word) checkIndexes(scope, name, [], indexes);
  return word;
}

/** Whether a name means the member of a kind, although a param, state, rule or fate has it too. */
function meansMember(scope: Scope, name: Name, declared: Declaration, expected: Type | undefined): boolean {
  const { names, book, frame } = scope;
  // A param cannot read state, so there `con` is the ability.
  if (frame.inParam && declared.is === 'state') return names.kindWithMember(book, name) !== undefined;
  return expected === undefined && name.path.length === 1 && names.isHiddenByMember(book, declared);
}

/** A member of a party, and a local that holds a character, come before a foe's name. */
function kindOfMember(scope: Scope, name: Name): Kind | undefined {
  const kind = scope.names.kindWithMember(scope.book, name, scope.frame.inParam);
  const [first] = name.path;
  const isCharacter =
    scope.find({ path: [first] }) || (scope.checker.roles.get(first)?.isMember && !scope.frame.inParam);
  return isCharacter && kind === foeKind(scope) ? undefined : kind;
}

export function checkName(
  scope: Scope,
  name: Name,
  indexes: ExpressionNode[] | undefined,
  span: Span,
  expected: Type | undefined,
): TypedExpression {
  const typed = name.path.join('.');
  const condition = indexes ? undefined : conditionMember(scope, name, expected);
  if (condition) return condition;
  if (isKind(expected) && expected.members.includes(typed)) {
    return constant(expected, expected.members.indexOf(typed), span);
  }
  const local = scope.find(name);
  const named = local ? undefined : scope.names.find(scope.book, name);
  const found = named && !indexes && meansMember(scope, name, named, expected) ? undefined : named;
  if (found?.is === 'param' || found?.is === 'state') {
    const value = checkDeclared(scope, found, name, indexes, span);
    if (value.is !== 'param' || !scope.frame.asCohort) return value;
    scope.checker.readAsCohort.add(value.param);
    return { ...value, param: value.param.ofCohort() };
  }
  const kind = local || found ? undefined : kindOfMember(scope, name);
  const isOriginal = typed === 'original' && scope.frame.replaces !== undefined;
  if (!local && !found && !kind && !isOriginal && typed !== 'time')
    return checkUndeclared(scope, name, indexes, span) ?? unknown(scope, name, expected);
  checkIndexes(scope, name, [], indexes);

  if (local) local.uses += 1;
  // Each use of a dice argument rolls it, and is a number.
  if (local) return { is: 'local', type: local.type === 'dice' ? 'number' : local.type, local, span };
  if (found) return checkDeclared(scope, found, name, undefined, span);
  if (kind) return constant(kind, kind.members.indexOf(name.path[name.path.length - 1]), span);
  if (isOriginal) return checkCall(scope, { is: 'call', name, args: [], span });
  refuseInParam(scope, name);
  return { is: 'time', type: 'number', span };
}
