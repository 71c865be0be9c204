import { refuse } from '../format/problems.js';
import { checkCall } from './check-calls.js';
import { checkDice } from './check-dice.js';
import { checkMatchValue, isCall } from './check-match.js';
import { checkName } from './check-names.js';
import { warnOfDoubleZero, warnOfFraction, warnOfRange } from './pitfalls.js';
import type { Term, Type } from './program.js';
import type { Scope } from './scope.js';
import type { Phrase } from './syntax.js';
import { constant, describeType, isKind, requireType, requireValue } from './types.js';

export function checkAs(scope: Scope, phrase: Phrase, type: Type): Term {
  return requireType(checkTerm(scope, phrase, type), type);
}

/** `expected` only steers the search for members; `checkAs` also requires it. */
export function checkTerm(scope: Scope, phrase: Phrase, expected?: Type): Term {
  return scope.checker.deeper(phrase.span, () => check(scope, phrase, expected));
}

function check(scope: Scope, phrase: Phrase, expected: Type | undefined): Term {
  const { span } = phrase;
  switch (phrase.is) {
    case 'literal':
      return constant(phrase.type, phrase.value, span);
    case 'name':
      return checkName(scope, phrase, undefined, span, expected);
    case 'index':
      return checkName(scope, phrase.name, phrase.indexes, span, undefined);
    case 'call':
      return checkCall(scope, phrase);
    case 'dice':
      return checkDice(scope, phrase);
    case 'match':
      return checkMatchValue(scope, phrase, expected);
    case 'range':
      return refuse(
        'A range cannot stand here: one value is needed.',
        span,
        'For a random value, roll dice.',
      );
    case 'not':
      return { is: 'not', type: 'flag', value: checkAs(scope, phrase.value, 'flag'), span };
    case 'and':
    case 'or': {
      const [left, right] = [checkAs(scope, phrase.left, 'flag'), checkAs(scope, phrase.right, 'flag')];
      return { is: phrase.is, type: 'flag', left, right, span };
    }
    case 'negate': {
      const right = checkAmount(scope, phrase.value);
      return {
        is: 'arithmetic',
        op: '-',
        type: right.type,
        left: constant(right.type, 0, span),
        right,
        span,
      };
    }
    case 'arithmetic':
      return checkArithmetic(scope, phrase);
    case 'compare':
      return checkComparison(scope, phrase);
    case 'choose': {
      const condition = checkAs(scope, phrase.condition, 'flag');
      const yes = checkTerm(scope, phrase.yes, expected);
      if (yes.type === 'pool') requireValue(yes);
      const no = checkTerm(scope, phrase.no, yes.type);
      // As in a match, two calls whose results differ are made for what they do.
      const type =
        isCall(yes) && isCall(no) && yes.type !== no.type ? 'nothing' : requireType(no, yes.type).type;
      return { is: 'choose', type, condition, yes, no, span };
    }
  }
}

/** A number or a percentage. */
export function checkAmount(scope: Scope, phrase: Phrase): Term {
  const term = checkTerm(scope, phrase);
  return term.type === 'percentage' ? term : requireType(term, 'number');
}

function checkArithmetic(scope: Scope, { op, span, ...sides }: Phrase & { is: 'arithmetic' }): Term {
  const [left, right] = [checkAmount(scope, sides.left), checkAmount(scope, sides.right)];
  if (op === '*') for (const factor of [left, right]) warnOfFraction(scope, factor);
  if (op === '-') warnOfRange(scope, left, right, span);
  if (op === '/' && left.type === 'percentage' && right.type === 'percentage')
    return { is: 'arithmetic', op, type: 'number', left, right, span };
  const scalesPercentage = op === '*' && left.type === 'number' && right.type === 'percentage';
  if (!scalesPercentage) requireType(right, op === '+' || op === '-' ? left.type : 'number');
  return { is: 'arithmetic', op, type: scalesPercentage ? right.type : left.type, left, right, span };
}

function checkComparison(scope: Scope, { operands, operators, span }: Phrase & { is: 'compare' }): Term {
  const [first, ...rest] = operands;
  // In `con == which` it is the right side that shows which kind is meant.
  const mayBeMember =
    first.is === 'name' &&
    !scope.find(first) &&
    scope.names.visibleKinds(scope.book).some(({ kind }) => kind.members.includes(first.path[0]));
  const second = mayBeMember ? checkTerm(scope, rest[0]) : undefined;
  const left = requireValue(checkTerm(scope, first, second?.type));
  const others = rest.map((operand, place) =>
    place === 0 && second ? requireType(second, left.type) : checkAs(scope, operand, left.type),
  );
  for (const operand of others) warnOfDoubleZero(scope, operand);
  const hasOrder = !isKind(left.type) && left.type !== 'flag';
  if (!hasOrder && operators.some((operator) => operator !== '==' && operator !== '!=')) {
    refuse(`Only \`==\` and \`!=\` can compare ${describeType(left.type)}.`, span);
  }
  return { is: 'compare', type: 'flag', operands: [left, ...others], operators, span };
}
